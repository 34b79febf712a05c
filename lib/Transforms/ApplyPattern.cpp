// Lists the labelled patterns and applies one alone.

#include "PassDetail.h"

#include <set>

namespace mlir::hlslres {
#define GEN_PASS_DEF_APPLYPATTERNPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

/// Populates the set for an empty module, to learn its labels.
static std::set<std::string> getLabels(MLIRContext *context,
                                       const PatternSet &set) {
  std::set<std::string> labels;
  OwningOpRef<ModuleOp> empty = ModuleOp::create(UnknownLoc::get(context));
  ScopedDiagnosticHandler quiet(context, [](Diagnostic &) {});
  (void)set.apply(*empty, [&](RewritePatternSet &patterns) {
    for (auto &pattern : patterns.getNativePatterns())
      labels.insert(pattern->getDebugName().str());
    patterns.clear();
  });
  return labels;
}

static std::vector<PatternSet> getSets(MLIRContext *context) {
  return context->getOrLoadDialect<HLSLResDialect>()->getPatternSets();
}

void hlslres::listPatterns(MLIRContext *context, raw_ostream &stream) {
  for (const PatternSet &set : getSets(context))
    for (const std::string &label : getLabels(context, set))
      stream << label << '\t' << set.name << '\n';
}

namespace {

/// Stands in for a pattern and records whether it fired.
class WatchedPattern : public RewritePattern {
public:
  template <typename... RootArguments>
  WatchedPattern(std::unique_ptr<RewritePattern> &pattern, bool &fired,
                 RootArguments... root)
      : RewritePattern(root..., pattern->getBenefit(), pattern->getContext()),
        pattern(std::move(pattern)), fired(fired) {
    setDebugName(this->pattern->getDebugName());
    setHasBoundedRewriteRecursion(this->pattern->hasBoundedRewriteRecursion());
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    LogicalResult result = pattern->matchAndRewrite(op, rewriter);
    fired |= succeeded(result);
    return result;
  }

  static std::unique_ptr<RewritePattern>
  wrap(std::unique_ptr<RewritePattern> &pattern, bool &fired) {
    auto create = [&](auto... root) {
      return std::make_unique<WatchedPattern>(pattern, fired, root...);
    };
    if (std::optional<OperationName> name = pattern->getRootKind())
      return create(name->getStringRef());
    if (std::optional<TypeID> id = pattern->getRootInterfaceID())
      return create(MatchInterfaceOpTypeTag(), *id);
    if (std::optional<TypeID> id = pattern->getRootTraitID())
      return create(MatchTraitOpTypeTag(), *id);
    return create(MatchAnyOpTypeTag());
  }

private:
  std::unique_ptr<RewritePattern> pattern;
  bool &fired;
};

struct ApplyPattern : hlslres::impl::ApplyPatternPassBase<ApplyPattern> {
  using Base::Base;

  LogicalResult apply() {
    ModuleOp module = getOperation();
    if (!expect.empty() && expect != "fire" && expect != "decline")
      return emitError(module.getLoc(), "'expect' is 'fire' or 'decline'");
    std::vector<PatternSet> sets = getSets(&getContext());
    auto set = llvm::find_if(sets, [&](const PatternSet &set) {
      return getLabels(&getContext(), set).count(label);
    });
    if (set == sets.end())
      return emitError(module.getLoc(), "no pattern has the label '")
             << label << "'; --hlslres-list-patterns shows them all";

    bool fired = false;
    if (failed(set->apply(module, [&](RewritePatternSet &patterns) {
          auto &list = patterns.getNativePatterns();
          llvm::erase_if(list, [&](const auto &pattern) {
            return pattern->getDebugName() != label;
          });
          for (auto &pattern : list)
            pattern = WatchedPattern::wrap(pattern, fired);
        })))
      return failure();
    if (!expect.empty() && fired != (expect == "fire"))
      return emitError(module.getLoc(), "the pattern '")
             << label << (fired ? "' fired" : "' did not fire");
    return success();
  }

  void runOnOperation() override {
    if (failed(apply()))
      signalPassFailure();
  }
};

} // namespace
