// What the transform operations do with their sets.

#include "Apply.h"

#include "HLSLRes/Dialect/HLSLRes/Dialect.h"
#include "Utils/Labels.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::hlslres::transform_ops {

/// Drops the patterns without any of `labels`. Returns a label that none has,
/// or null.
static StringAttr keepLabelled(RewritePatternSet &patterns, ArrayAttr labels) {
  if (!labels)
    return {};
  auto &list = patterns.getNativePatterns();
  llvm::erase_if(list, [&](const auto &pattern) {
    return llvm::none_of(
        labels.getAsValueRange<StringAttr>(),
        [&](StringRef label) { return hasLabel(*pattern, label); });
  });
  for (auto label : labels.getAsRange<StringAttr>())
    if (llvm::none_of(list, [&](const auto &pattern) {
          return hasLabel(*pattern, label);
        }))
      return label;
  return {};
}

static LogicalResult reportUnknownLabel(Operation *op, StringAttr label) {
  return op->emitOpError("has no pattern with the label ")
         << label << "; --hlslres-list-patterns shows them all";
}

namespace {
/// The greedy driver visits users first. A rewrite that gathers constants would
/// meet its own result again and again, before the driver has folded those.
struct FoldOperandsFirst : RewritePattern {
  explicit FoldOperandsFirst(MLIRContext *context)
      : RewritePattern(MatchAnyOpTypeTag(), /*benefit=*/100, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    auto isConstant = [](Value value) {
      return matchPattern(value, m_Constant());
    };
    for (Value operand : op->getOperands()) {
      Operation *maker = operand.getDefiningOp();
      if (!maker || maker->getBlock() != op->getBlock() ||
          isConstant(operand) ||
          !llvm::all_of(maker->getOperands(), isConstant))
        continue;
      rewriter.setInsertionPoint(maker);
      SmallVector<Value> results;
      if (failed(rewriter.tryFold(maker, results)))
        continue;
      if (results.empty())
        rewriter.modifyOpInPlace(maker, [] {});
      else
        rewriter.replaceOp(maker, results);
      return success();
    }
    return rewriter.notifyMatchFailure(op, "no operand folds");
  }
};
} // namespace

void addLabelled(Populate populate, ArrayAttr labels,
                 RewritePatternSet &patterns) {
  RewritePatternSet own(patterns.getContext());
  populate(own);
  keepLabelled(own, labels);
  for (auto &pattern : own.getNativePatterns())
    patterns.add(std::move(pattern));
  patterns.add<FoldOperandsFirst>(patterns.getContext());
}

LogicalResult verifyLabels(Operation *op, Populate populate, ArrayAttr labels) {
  if (!labels)
    return success();
  RewritePatternSet patterns(op->getContext());
  populate(patterns);
  if (StringAttr unknown = keepLabelled(patterns, labels))
    return reportUnknownLabel(op, unknown);
  return success();
}

static LogicalResult applyRequest(Operation *op, const SetRequest &request,
                                  ModuleOp module) {
  if (request.createPass && !request.labels) {
    PassManager pm(op->getContext());
    pm.addPass(request.createPass());
    return pm.run(module);
  }
  const auto &sets =
      op->getContext()->getOrLoadDialect<HLSLResDialect>()->getPatternSets();
  auto set = llvm::find_if(
      sets, [&](const PatternSet &set) { return set.name == request.name; });
  if (set == sets.end())
    return op->emitOpError("needs the pattern set '")
           << request.name << "', which is not registered";
  StringAttr unknown;
  LogicalResult result = set->apply(module, [&](RewritePatternSet &patterns) {
    unknown = keepLabelled(patterns, request.labels);
    if (unknown)
      patterns.clear();
  });
  return unknown ? reportUnknownLabel(op, unknown) : result;
}

DiagnosedSilenceableFailure applyToModules(Operation *op,
                                           const SetRequest &request,
                                           transform::TransformResults &results,
                                           transform::TransformState &state) {
  auto targets = llvm::to_vector(state.getPayloadOps(op->getOperand(0)));
  results.set(op->getResult(0), targets);
  for (Operation *target : targets) {
    if (!isa<ModuleOp>(target)) {
      DiagnosedSilenceableFailure failure =
          emitSilenceableFailure(op)
          << "expected a 'builtin.module', not a '" << target->getName() << "'";
      failure.attachNote(target->getLoc()) << "the target";
      return failure;
    }
    if (target->isAncestor(op))
      return emitDefiniteFailure(
          op, "cannot rewrite the module that holds the script");
  }
  for (Operation *target : targets)
    if (failed(applyRequest(op, request, cast<ModuleOp>(target))))
      return DiagnosedSilenceableFailure::definiteFailure();
  return DiagnosedSilenceableFailure::success();
}

} // namespace mlir::hlslres::transform_ops
