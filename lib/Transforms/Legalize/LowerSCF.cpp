// Turns scf into cf with MLIR's patterns. Each moves the rest of its block to a
// new one, so MLIR's drivers, which start at the top, take quadratic time.

#include "LowerSCF.h"

#include "Utils/Flow/ControlFlow.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Rewrite/PatternApplicator.h"

using namespace mlir;

static SmallVector<Operation *> findOutermost(Operation *root) {
  SmallVector<Operation *> ops;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!isa_and_present<scf::SCFDialect>(op->getDialect()))
      return WalkResult::advance();
    ops.push_back(op);
    return WalkResult::skip();
  });
  return ops;
}

static LogicalResult lowerWithHints(Operation *op,
                                    PatternApplicator &applicator,
                                    PatternRewriter &rewriter) {
  Block *before = op->getBlock();
  Attribute branchHint =
      op->getDiscardableAttr(hlslres::HLSLResDialect::branchHintAttrName);
  hlslres::LoopHintAttr loopHint = hlslres::getLoopHint(op);
  bool isLoop = isa<scf::ForOp, scf::WhileOp>(op);
  bool isChoice = isa<scf::IfOp, scf::IndexSwitchOp>(op);
  if (failed(applicator.matchAndRewrite(op, rewriter)))
    return op->emitOpError("cannot be turned into branches");
  if (isChoice && branchHint)
    before->back().setDiscardableAttr(
        hlslres::HLSLResDialect::branchHintAttrName, branchHint);
  if (!isLoop || !loopHint)
    return success();
  for (BlockOperand &edge :
       llvm::make_early_inc_range(before->getSuccessor(0)->getUses()))
    if (edge.getOwner() != &before->back())
      hlslres::hintBackEdge(edge, loopHint);
  return success();
}

LogicalResult hlslres::lowerSCF(Operation *root) {
  RewritePatternSet patterns(root->getContext());
  populateSCFToControlFlowConversionPatterns(patterns);
  FrozenRewritePatternSet frozen(std::move(patterns));
  PatternApplicator applicator(frozen);
  applicator.applyDefaultCostModel();
  PatternRewriter rewriter(root->getContext());
  for (SmallVector<Operation *> ops; !(ops = findOutermost(root)).empty();)
    for (Operation *op : llvm::reverse(ops))
      if (failed(lowerWithHints(op, applicator, rewriter)))
        return failure();
  return success();
}
