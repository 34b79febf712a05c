// The validator refuses to compute with, store or branch on an undefined value.

#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h"
#include "HLSLRes/Dialect/HLSLRes/Types.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

namespace mlir::hlslres {

#define GEN_PASS_DEF_DXILREMOVEUNDEFPASS
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h.inc"

static bool needsValue(OpOperand &use) {
  auto branch = dyn_cast<BranchOpInterface>(use.getOwner());
  return !branch || !branch.getSuccessorBlockArgument(use.getOperandNumber());
}

namespace {

struct DefinePoison : OpRewritePattern<ub::PoisonOp> {
  explicit DefinePoison(MLIRContext *context) : OpRewritePattern(context) {
    setDebugName("dxil-define-poison");
  }

  LogicalResult matchAndRewrite(ub::PoisonOp op,
                                PatternRewriter &rewriter) const override {
    TypedAttr zero = rewriter.getZeroAttr(op.getType());
    if (!zero || llvm::none_of(op->getUses(), needsValue))
      return rewriter.notifyMatchFailure(op, "no operation reads a number");
    Value defined = arith::ConstantOp::create(rewriter, op.getLoc(), zero);
    rewriter.replaceUsesWithIf(op, defined, needsValue);
    if (op->use_empty())
      rewriter.eraseOp(op);
    return success();
  }
};

struct RemoveUndefPass : impl::DXILRemoveUndefPassBase<RemoveUndefPass> {
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    populateDXILRemoveUndefPatterns(patterns);
    walkAndApplyPatterns(getOperation(), std::move(patterns));
  }
};

} // namespace

void populateDXILRemoveUndefPatterns(RewritePatternSet &patterns) {
  patterns.add<DefinePoison>(patterns.getContext());
}

} // namespace mlir::hlslres
