// Orders and walks the blocks of a region.

#include "ControlFlow.h"

#include "FlowGraph.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;
using namespace mlir::hlslres;

SmallVector<Block *> hlslres::getBlocksInOrder(Region &region) {
  if (region.hasOneBlock())
    return {&region.front()};
  return SmallVector<Block *>(FlowGraph(region).getBlocks());
}

SmallVector<Block *> hlslres::eraseUnreachableBlocks(Region &region) {
  if (region.hasOneBlock())
    return {&region.front()};
  return SmallVector<Block *>(FlowGraph::prune(region).getBlocks());
}

MutableOperandRange hlslres::getMutableEdgeOperands(BlockOperand &edge) {
  return cast<BranchOpInterface>(edge.getOwner())
      .getSuccessorOperands(edge.getOperandNumber())
      .getMutableForwardedOperands();
}

OperandRange hlslres::getEdgeOperands(BlockOperand &edge) {
  // Finding a switch's operands takes time, and most edges have none.
  if (edge.get()->args_empty())
    return edge.getOwner()->getOperands().take_front(0);
  // A mutable range would make an attribute of the branch's sizes.
  if (auto branch = dyn_cast<cf::CondBranchOp>(edge.getOwner()))
    return edge.getOperandNumber() == 0 ? branch.getTrueDestOperands()
                                        : branch.getFalseDestOperands();
  return getMutableEdgeOperands(edge);
}

void hlslres::appendEdgeOperands(BlockOperand &edge, ValueRange values) {
  auto branch = dyn_cast<cf::CondBranchOp>(edge.getOwner());
  if (!branch)
    return getMutableEdgeOperands(edge).append(values);
  // The condition comes first, and then each edge's operands.
  auto &sizes = branch.getProperties().operandSegmentSizes;
  unsigned own = 1 + edge.getOperandNumber();
  branch->insertOperands(own == 1 ? 1 + sizes[1] : branch->getNumOperands(),
                         values);
  sizes[own] += values.size();
}

BlockArgument hlslres::getReceiver(OpOperand &use) {
  Operation *user = use.getOwner();
  unsigned number = use.getOperandNumber();
  if (auto branch = dyn_cast<cf::CondBranchOp>(user)) {
    if (number-- == 0)
      return {};
    unsigned numTrue = branch.getNumTrueOperands();
    return number < numTrue
               ? branch.getTrueDest()->getArgument(number)
               : branch.getFalseDest()->getArgument(number - numTrue);
  }
  auto branch = dyn_cast<BranchOpInterface>(user);
  return branch ? branch.getSuccessorBlockArgument(number).value_or(
                      BlockArgument())
                : BlockArgument();
}

void hlslres::forEachIncoming(BlockArgument argument,
                              function_ref<void(Operation *, Value)> visit) {
  for (BlockOperand &edge : argument.getOwner()->getUses()) {
    if (isa<cf::BranchOp, cf::CondBranchOp>(edge.getOwner())) {
      visit(edge.getOwner(), getEdgeOperands(edge)[argument.getArgNumber()]);
      continue;
    }
    auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
    visit(edge.getOwner(),
          branch ? branch.getSuccessorOperands(
                       edge.getOperandNumber())[argument.getArgNumber()]
                 : Value());
  }
}

void hlslres::hintBackEdge(BlockOperand &edge, LoopHintAttr hint) {
  Operation *jump = edge.getOwner();
  if (jump->getNumSuccessors() > 1) {
    Block *header = edge.get();
    OpBuilder builder(jump);
    Block *latch = builder.createBlock(
        header->getParent(), std::next(jump->getBlock()->getIterator()),
        header->getArgumentTypes(),
        SmallVector<Location>(header->getNumArguments(), jump->getLoc()));
    edge.set(latch);
    jump = cf::BranchOp::create(builder, jump->getLoc(), header,
                                latch->getArguments());
  }
  jump->setDiscardableAttr(HLSLResDialect::loopHintAttrName, hint);
}
