// What a sweep does with each kind of operation, found when it first meets one.

#include "SweepRules.h"

#include "OpFacts.h"
#include "Utils/CachedPatterns.h"
#include "mlir/Rewrite/PatternApplicator.h"

using namespace mlir;
using namespace mlir::hlslres;

static bool applyAsAction(const RewritePattern &pattern, Operation *op,
                          PatternRewriter &rewriter) {
  bool isDone = false;
  rewriter.getContext()->executeAction<ApplyPatternAction>(
      [&] { isDone = succeeded(pattern.matchAndRewrite(op, rewriter)); }, {op},
      pattern);
  return isDone;
}

bool SweepRules::Kind::rewrite(Operation *op, PatternRewriter &rewriter) const {
  if (patterns.empty())
    return false;
  bool isTraced = rewriter.getContext()->hasActionHandler();
  OpBuilder::InsertPoint before(op->getBlock(), op->getIterator());
  for (const RewritePattern *pattern : patterns) {
    rewriter.restoreInsertionPoint(before);
    if (LLVM_UNLIKELY(isTraced)
            ? applyAsAction(*pattern, op, rewriter)
            : succeeded(pattern->matchAndRewrite(op, rewriter)))
      return true;
  }
  return false;
}

std::shared_ptr<SweepRules>
SweepRules::getCached(MLIRContext *context,
                      void (*populate)(RewritePatternSet &)) {
  auto make = [](FrozenRewritePatternSet patterns) {
    return std::make_shared<SweepRules>(std::move(patterns));
  };
  auto *dialect = context->getLoadedDialect<HLSLResDialect>();
  if (!dialect)
    return make(getCachedPatterns(context, populate));
  return std::static_pointer_cast<SweepRules>(
      dialect->getPatternCache().getNotes(context, populate, make));
}

static bool foldsOnlyConstants(Operation *op) {
  return isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::DivFOp,
             arith::CmpFOp, arith::UIToFPOp, arith::SIToFPOp>(op) ||
         llvm::is_contained({"math", "dxil", "cf"},
                            op->getName().getDialectNamespace());
}

const SweepRules::Kind &SweepRules::describe(Operation *op) {
  Kind &kind = kinds.emplace_back();
  known[op->getName().getAsOpaquePointer()] = &kind;
  const auto &byName = patterns.getOpSpecificNativePatterns();
  if (auto own = byName.find(op->getName()); own != byName.end())
    llvm::append_range(kind.patterns, own->second);
  for (const RewritePattern &pattern : patterns.getMatchAnyOpNativePatterns())
    kind.patterns.push_back(&pattern);
  llvm::stable_sort(kind.patterns, [](const Pattern *a, const Pattern *b) {
    return a->getBenefit() > b->getBenefit();
  });

  unsigned numOperands = op->getNumOperands();
  kind.isPure = PureKinds::isAlwaysPure(op);
  kind.isConstant = numOperands == 0 && op->hasTrait<OpTrait::ConstantLike>();
  kind.commutes = numOperands == 2 && op->hasTrait<OpTrait::IsCommutative>();
  kind.foldsOnlyConstants = foldsOnlyConstants(op);
  kind.needsPropertiesHashed =
      op->getPropertiesStorageSize() != 0 &&
      !op->hasTrait<OpTrait::SameOperandsAndResultType>();
  return kind;
}
