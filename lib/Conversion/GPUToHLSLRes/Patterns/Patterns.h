// The families of patterns behind convert-gpu-to-hlslres.

#ifndef HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PATTERNS_PATTERNS_H
#define HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PATTERNS_PATTERNS_H

#include "Utils/Labels.h"
#include "View.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/PatternMatch.h"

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

template <typename Rules, typename OpT>
struct RulePattern : OpRewritePattern<OpT> {
  RulePattern(MLIRContext *context, StringRef family)
      : OpRewritePattern<OpT>(context), label(*this, family) {}

  LogicalResult matchAndRewrite(OpT op,
                                PatternRewriter &rewriter) const override {
    ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
    FailureOr<SmallVector<Value>> results = Rules::rewrite(builder, op);
    if (failed(results))
      return rewriter.notifyMatchFailure(op, "not a form that hlslres has");
    rewriter.replaceOp(op, *results);
    return success();
  }

  FamilyLabel label;
};

/// Adds a pattern for each of `Ops`, for which `Rules::rewrite` is overloaded.
template <typename Rules, typename... Ops>
void addFamily(RewritePatternSet &patterns, StringRef family) {
  patterns.add<RulePattern<Rules, Ops>...>(patterns.getContext(), family);
}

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
