// Lists the labelled patterns and applies one, or one family, alone.

#include "PassDetail.h"

#include <set>

namespace mlir::hlslres {
#define GEN_PASS_DEF_APPLYPATTERNPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

namespace {
struct PatternLabels {
  std::string name;
  SmallVector<std::string, 1> families;
};
} // namespace

/// Populates the set for an empty module, to learn its labels.
static std::vector<PatternLabels> getLabels(MLIRContext *context,
                                            const PatternSet &set) {
  std::vector<PatternLabels> labels;
  OwningOpRef<ModuleOp> empty = ModuleOp::create(UnknownLoc::get(context));
  ScopedDiagnosticHandler quiet(context, [](Diagnostic &) {});
  (void)set.apply(*empty, [&](RewritePatternSet &patterns) {
    for (auto &pattern : patterns.getNativePatterns())
      labels.push_back(
          {pattern->getDebugName().str(),
           llvm::to_vector_of<std::string, 1>(pattern->getDebugLabels())});
    patterns.clear();
  });
  return labels;
}

/// The names of the patterns in `set` that have `label`.
static std::set<std::string>
getMembers(MLIRContext *context, const PatternSet &set, StringRef label) {
  std::set<std::string> names;
  for (const PatternLabels &pattern : getLabels(context, set))
    if (pattern.name == label || llvm::is_contained(pattern.families, label))
      names.insert(pattern.name);
  return names;
}

static std::vector<PatternSet> getSets(MLIRContext *context) {
  return context->getOrLoadDialect<HLSLResDialect>()->getPatternSets();
}

void hlslres::listPatterns(MLIRContext *context, raw_ostream &stream) {
  for (const PatternSet &set : getSets(context)) {
    // Two patterns of one name give two lines, so that a test can see them.
    std::multiset<std::string> lines;
    std::set<std::string> families;
    for (const PatternLabels &pattern : getLabels(context, set)) {
      std::string line = pattern.name + '\t' + set.name;
      for (const std::string &family : pattern.families) {
        line += '\t' + family;
        if (families.insert(family).second)
          lines.insert(family + '\t' + set.name);
      }
      lines.insert(line);
    }
    for (const std::string &line : lines)
      stream << line << '\n';
  }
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

} // namespace

/// Applies the patterns that have either label, and tells whether any with the
/// first fired.
static FailureOr<bool> applyLabelled(ModuleOp module, const PatternSet &set,
                                     StringRef label, StringRef with) {
  bool fired = false;
  if (failed(set.apply(module, [&](RewritePatternSet &patterns) {
        auto &list = patterns.getNativePatterns();
        llvm::erase_if(list, [&](const auto &pattern) {
          return !hasLabel(*pattern, label) &&
                 (with.empty() || !hasLabel(*pattern, with));
        });
        for (auto &pattern : list)
          if (hasLabel(*pattern, label))
            pattern = WatchedPattern::wrap(pattern, fired);
      })))
    return failure();
  return fired;
}

/// A shader has one stage, so a family may need several modules.
static SmallVector<ModuleOp> getCases(ModuleOp module) {
  SmallVector<ModuleOp> nested(module.getOps<ModuleOp>());
  if (nested.empty() ||
      nested.size() != module.getBody()->getOperations().size())
    return {module};
  return nested;
}

/// Whether the pattern fires on a copy of any case. The copy need not
/// verify, since a declaration and its users have patterns of their own.
static FailureOr<bool> firesAlone(ArrayRef<ModuleOp> cases,
                                  const PatternSet &set, StringRef name,
                                  StringRef with) {
  bool firedOnAny = false;
  for (ModuleOp module : cases) {
    OwningOpRef<ModuleOp> copy = module.clone();
    FailureOr<bool> fired = applyLabelled(*copy, set, name, with);
    if (failed(fired))
      return emitError(module.getLoc(), "the pattern '")
             << name << "' fails alone";
    firedOnAny |= *fired;
  }
  return firedOnAny;
}

namespace {

struct ApplyPattern : hlslres::impl::ApplyPatternPassBase<ApplyPattern> {
  using Base::Base;

  LogicalResult applyEach(const PatternSet &set) {
    SmallVector<ModuleOp> cases = getCases(getOperation());
    SmallVector<std::string> idle;
    for (const std::string &name : getMembers(&getContext(), set, label)) {
      FailureOr<bool> fired = firesAlone(cases, set, name, with);
      if (failed(fired))
        return failure();
      if (!*fired)
        idle.push_back(name);
    }
    for (const std::string &name : idle)
      emitError(getOperation().getLoc(), "the pattern '")
          << name << "' did not fire";
    return success(idle.empty() && llvm::all_of(cases, [&](ModuleOp module) {
                     return succeeded(applyLabelled(module, set, label, with));
                   }));
  }

  LogicalResult apply() {
    ModuleOp module = getOperation();
    if (!llvm::is_contained<StringRef>({"", "fire", "each", "decline"}, expect))
      return emitError(module.getLoc(),
                       "'expect' is 'fire', 'each' or 'decline', not '")
             << expect << "'";
    std::vector<PatternSet> sets = getSets(&getContext());
    auto set = llvm::find_if(sets, [&](const PatternSet &set) {
      return !getMembers(&getContext(), set, label).empty();
    });
    if (set == sets.end())
      return emitError(module.getLoc(), "no pattern has the label '")
             << label << "'; --hlslres-list-patterns shows them all";
    if (!with.empty() && getMembers(&getContext(), *set, with).empty())
      return emitError(module.getLoc(), "no pattern of '")
             << set->name << "' has the label '" << with << "'";
    if (expect == "each")
      return applyEach(*set);

    FailureOr<bool> fired = applyLabelled(module, *set, label, with);
    if (failed(fired))
      return failure();
    if (!expect.empty() && *fired != (expect == "fire"))
      return emitError(module.getLoc(), "the pattern '")
             << label << (*fired ? "' fired" : "' did not fire");
    return success();
  }

  void runOnOperation() override {
    if (failed(apply()))
      signalPassFailure();
  }
};

} // namespace
