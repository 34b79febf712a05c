// Registers the patterns of the dialect and of this library, by label.

#include "Transforms/Optimize/Optimize.h"
#include "Utils/ConstantTables.h"

using namespace mlir;
using namespace mlir::hlslres;

namespace {

/// A rewrite that needs to see a whole function or module. It tells the
/// rewriter nothing, which is safe once the operations inside have had their
/// turn.
template <typename OpT>
struct WholePattern : LabelledPattern {
  WholePattern(MLIRContext *context, StringRef label, bool (*rewrite)(OpT))
      : LabelledPattern(context, label), rewrite(rewrite) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    auto whole = dyn_cast<OpT>(op);
    if (!whole || op->getRegion(0).empty())
      return failure();
    rewriter.startOpModification(op);
    if (!rewrite(whole)) {
      rewriter.cancelOpModification(op);
      return failure();
    }
    rewriter.finalizeOpModification(op);
    return success();
  }

  bool (*rewrite)(OpT);
};

} // namespace

static void
addSet(DialectRegistry &registry, StringRef name,
       std::function<void(RewritePatternSet &, const SymbolUsers &)> populate) {
  auto apply = [populate](ModuleOp module, PatternSelector select) {
    SymbolUsers users(module);
    RewritePatternSet patterns(module.getContext());
    populate(patterns, users);
    select(patterns);
    return applyPatternsOnly(module, std::move(patterns), &users);
  };
  registerPatternSet(registry, {name.str(), apply});
}

static void addLocalSet(DialectRegistry &registry, StringRef name,
                        void (*populate)(RewritePatternSet &)) {
  addSet(registry, name,
         [populate](auto &patterns, auto &) { populate(patterns); });
}

template <typename OpT>
static void addWhole(RewritePatternSet &patterns, StringRef label,
                     bool (*rewrite)(OpT)) {
  patterns.add<WholePattern<OpT>>(patterns.getContext(), label, rewrite);
}

static void addOptimizerSets(DialectRegistry &registry) {
  using Function = FunctionOpInterface;
  addLocalSet(registry, "hlslres-simplify", [](RewritePatternSet &patterns) {
    populatePeepholePatterns(patterns);
    populateLaneNarrowingPatterns(patterns);
    addWhole<Function>(patterns, "skip-idle-loops", [](Function function) {
      return skipIdleLoops(FlowGraph::prune(function.getFunctionBody()));
    });
    addWhole<Function>(
        patterns, "fold-constant-arguments", [](Function function) {
          return foldConstantArguments(
              eraseUnreachableBlocks(function.getFunctionBody()));
        });
    addWhole<Function>(patterns, "erase-dead-lanes", [](Function function) {
      return eraseDeadLanes(eraseUnreachableBlocks(function.getFunctionBody()));
    });
    addWhole<Function>(patterns, "tidy-blocks", [](Function function) {
      return tidyBlocks(FlowGraph::prune(function.getFunctionBody()));
    });
  });
  addLocalSet(registry, "hlslres-flatten-branches",
              populateFlattenBranchPatterns);
  addLocalSet(registry, "hlslres-inline", populateInlinePatterns);
  addLocalSet(registry, "hlslres-promote-variables", [](auto &patterns) {
    addWhole<Function>(patterns, "promote-locals", [](Function function) {
      return promoteLocals(function) != 0;
    });
  });
  addLocalSet(registry, "hlslres-unroll-loops", [](auto &patterns) {
    addWhole<Function>(patterns, "unroll-loops", [](Function function) {
      return unrollLoops(function) != 0;
    });
  });
  addLocalSet(registry, "hlslres-forward-loads", [](auto &patterns) {
    addWhole<Function>(patterns, "forward-loads", forwardLoads);
  });
  addLocalSet(registry, "hlslres-fold-constant-tables", [](auto &patterns) {
    addWhole<ModuleOp>(patterns, "read-constant-table", foldConstantLoads);
    addWhole<ModuleOp>(patterns, "make-constant-table", [](ModuleOp module) {
      return hoistConstantTables(module) != 0;
    });
  });
  addLocalSet(registry, "hlslres-propagate-precise", [](auto &patterns) {
    addWhole<ModuleOp>(patterns, "propagate-precise", propagatePrecise);
  });
}

void hlslres::registerTransformPatternSets(DialectRegistry &registry) {
  addLocalSet(registry, "canonicalize", populateCanonicalizationPatterns);
  addSet(registry, "hlslres-remove-dead-resources",
         populateDeadResourcePatterns);
  addSet(registry, "hlslres-forward-handles", populateForwardHandlePatterns);
  addLocalSet(registry, "hlslres-resolve-choices",
              populateResolveChoicePatterns);
  addLocalSet(registry, "hlslres-expand-aggregates", [](auto &patterns) {
    populateExpandAggregatePatterns(patterns);
    addWhole<ModuleOp>(patterns, "forward-indexed-copy", forwardIndexedCopies);
  });
  addLocalSet(registry, "hlslres-expand-vectors", populateExpandVectorPatterns);
  addLocalSet(registry, "hlslres-expand-math", populateExpandMathPatterns);
  addLocalSet(registry, "hlslres-scalarize",
              [](auto &patterns) { populateScalarizePatterns(patterns); });
  addLocalSet(registry, "hlslres-widen-integers", [](auto &patterns) {
    populateWidenIntegerPatterns(patterns, /*keep16Bit=*/false);
  });
  addOptimizerSets(registry);
}
