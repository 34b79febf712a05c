// What a sweep does with each kind of operation, found when it first meets one.

#include "SweepRules.h"

#include "OpFacts.h"
#include "mlir/Rewrite/PatternApplicator.h"

using namespace mlir;
using namespace mlir::hlslres;

bool SweepRules::Kind::rewrite(Operation *op, PatternRewriter &rewriter) const {
  MLIRContext *context = rewriter.getContext();
  bool isTraced = context->hasActionHandler(), isDone = false;
  for (const RewritePattern *pattern : patterns) {
    auto apply = [&] {
      rewriter.setInsertionPoint(op);
      isDone = succeeded(pattern->matchAndRewrite(op, rewriter));
    };
    if (isTraced)
      context->executeAction<ApplyPatternAction>(apply, {op}, *pattern);
    else
      apply();
    if (isDone)
      break;
  }
  return isDone;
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
