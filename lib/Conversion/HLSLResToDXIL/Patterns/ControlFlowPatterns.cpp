// Lowers branches.

#include "Emitter.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

namespace mlir::hlslres::to_dxil {

/// The lanes that a branch passes along one edge.
static Values getPassed(unsigned edge, Emitter &e) {
  OperandRange passed = cast<BranchOpInterface>(e.source)
                            .getSuccessorOperands(edge)
                            .getForwardedOperands();
  if (passed.empty())
    return {};
  return e.flatten(passed.getBeginOperandIndex(), passed.size());
}

static LogicalResult lowerBranch(cf::BranchOp op, Emitter &e) {
  copyHints(op,
            LLVM::BrOp::create(e.rewriter, e.loc, e.flatten(), op.getDest()));
  return e.erase();
}

static LogicalResult lowerCondBranch(cf::CondBranchOp op, Emitter &e) {
  copyHints(op, LLVM::CondBrOp::create(e.rewriter, e.loc, e.operands[0].front(),
                                       op.getTrueDest(), getPassed(0, e),
                                       op.getFalseDest(), getPassed(1, e)));
  return e.erase();
}

static LogicalResult lowerSwitch(cf::SwitchOp op, Emitter &e) {
  SmallVector<Values, 4> passed;
  for (unsigned edge : llvm::seq(1u, op->getNumSuccessors()))
    passed.push_back(getPassed(edge, e));
  copyHints(op, LLVM::SwitchOp::create(e.rewriter, e.loc, e.operands[0].front(),
                                       op.getDefaultDestination(),
                                       getPassed(0, e), op.getCaseValuesAttr(),
                                       op.getCaseDestinations(),
                                       llvm::to_vector_of<ValueRange>(passed)));
  return e.erase();
}

void populateControlFlowPatterns(const DXILTypeConverter &converter,
                                 RewritePatternSet &patterns) {
  PatternFamily("dxil-control-flow", converter, patterns)
      .add(lowerBranch, lowerCondBranch, lowerSwitch);
}

} // namespace mlir::hlslres::to_dxil
