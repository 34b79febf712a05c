// The families of patterns behind convert-gpu-to-hlslres.

#ifndef HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PATTERNS_PATTERNS_H
#define HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PATTERNS_PATTERNS_H

#include "View.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::hlslres::from_gpu {

void populateKernelPatterns(RewritePatternSet &patterns);
void populateAllocationPatterns(RewritePatternSet &patterns);
void populateViewPatterns(RewritePatternSet &patterns);
void populateChoicePatterns(RewritePatternSet &patterns);
void populateAccessPatterns(RewritePatternSet &patterns);
void populateVectorAccessPatterns(RewritePatternSet &patterns);
void populateIndexPatterns(RewritePatternSet &patterns);
void populateThreadPatterns(RewritePatternSet &patterns);
void populateMatrixPatterns(RewritePatternSet &patterns);
void populateDotProductPatterns(RewritePatternSet &patterns);

/// The wave matrix for a matrix of `gpu` that fits one; otherwise the type.
Type convertMatrixType(Type type);

/// A labelled pattern that offers each op to `Rules::rewrite`, which is
/// overloaded for `Ops`.
template <typename Rules, typename... Ops>
struct FamilyPattern : RewritePattern {
  FamilyPattern(MLIRContext *context, StringRef label)
      : RewritePattern(MatchAnyOpTypeTag(), /*benefit=*/1, context) {
    setDebugName(label);
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    ImplicitLocOpBuilder builder(op->getLoc(), rewriter);
    using Results = FailureOr<SmallVector<Value>>;
    Results results = llvm::TypeSwitch<Operation *, Results>(op)
                          .template Case<Ops...>([&](auto typed) {
                            return Rules::rewrite(builder, typed);
                          })
                          .Default([](Operation *) { return failure(); });
    if (failed(results))
      return rewriter.notifyMatchFailure(op, "not a form that hlslres has");
    rewriter.replaceOp(op, *results);
    return success();
  }
};

/// Copies a block that yields one value, and returns that value.
inline Value inlineCopy(OpBuilder &builder, Block &body, ValueRange arguments) {
  IRMapping mapping;
  mapping.map(body.getArguments(), arguments);
  for (Operation &step : body.without_terminator())
    builder.clone(step, mapping);
  return mapping.lookupOrDefault(body.getTerminator()->getOperand(0));
}

using Replacement = FailureOr<SmallVector<Value>>;

inline Replacement replaceWith(Value value) {
  if (!value)
    return failure();
  return SmallVector<Value>{value};
}

} // namespace mlir::hlslres::from_gpu

#endif // HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PATTERNS_PATTERNS_H
