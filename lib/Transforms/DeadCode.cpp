// Erases what no effect depends on, in time linear in the function.

#include "PassDetail.h"

using namespace mlir;
using namespace mlir::hlslres;

static void eraseUnreachableBlocks(Region &body) {
  SmallVector<Block *> blocks = getBlocksInOrder(body);
  DenseSet<Block *> reachable(blocks.begin(), blocks.end());
  SmallVector<Block *> dead;
  for (Block &block : body)
    if (!reachable.contains(&block))
      dead.push_back(&block);
  for (Block *block : dead)
    block->dropAllReferences();
  for (Block *block : dead)
    block->erase();
}

namespace {

/// Operations with regions count as one: live as a whole, or dead.
class Liveness {
public:
  explicit Liveness(Region &body) : body(body) {
    for (Block &block : body)
      for (Operation &op : block)
        if (!wouldOpBeTriviallyDead(&op))
          keep(&op);
    while (!pending.empty()) {
      Value value = pending.pop_back_val();
      if (auto argument = dyn_cast<BlockArgument>(value))
        forEachIncoming(argument, [&](Operation *, Value in) { need(in); });
      else
        keep(value.getDefiningOp());
    }
  }

  bool isLive(Operation *op) const { return liveOps.contains(op); }
  bool isLive(BlockArgument value) const {
    return liveArguments.contains(value);
  }

private:
  void need(Value value) {
    if (!value || value.getParentRegion() != &body)
      return;
    if (Operation *op = value.getDefiningOp();
        op ? !liveOps.contains(op) : liveArguments.insert(value).second)
      pending.push_back(value);
  }

  void keep(Operation *op) {
    if (!liveOps.insert(op).second)
      return;
    auto branch = dyn_cast<BranchOpInterface>(op);
    if (!branch) {
      op->walk([&](Operation *nested) {
        for (Value operand : nested->getOperands())
          need(operand);
      });
      // Nothing is known of what another kind of terminator passes.
      for (Block *successor : op->getSuccessors())
        for (Value argument : successor->getArguments())
          need(argument);
      return;
    }
    llvm::SmallBitVector isForwarded(op->getNumOperands());
    for (unsigned edge : llvm::seq(op->getNumSuccessors())) {
      SuccessorOperands operands = branch.getSuccessorOperands(edge);
      for (unsigned index : llvm::seq(operands.size())) {
        if (operands.isOperandProduced(index))
          need(op->getSuccessor(edge)->getArgument(index));
        else
          isForwarded.set(operands.getOperandIndex(index));
      }
    }
    for (OpOperand &operand : op->getOpOperands())
      if (!isForwarded[operand.getOperandNumber()])
        need(operand.get());
  }

  Region &body;
  DenseSet<Operation *> liveOps;
  DenseSet<Value> liveArguments;
  SmallVector<Value> pending;
};

} // namespace

void hlslres::eraseDeadCode(FunctionOpInterface function) {
  Region &body = function.getFunctionBody();
  if (!body.hasOneBlock())
    eraseUnreachableBlocks(body);

  Liveness liveness(body);
  SmallVector<Operation *> dead;
  for (Block &block : body) {
    for (Operation &op : block) {
      if (!liveness.isLive(&op)) {
        op.dropAllReferences();
        dead.push_back(&op);
      }
    }
    if (block.isEntryBlock())
      continue;
    for (BlockArgument argument : llvm::reverse(block.getArguments()))
      if (!liveness.isLive(argument))
        for (BlockOperand &edge : block.getUses())
          cast<BranchOpInterface>(edge.getOwner())
              .getSuccessorOperands(edge.getOperandNumber())
              .erase(argument.getArgNumber());
  }
  for (Operation *op : dead)
    op->erase();
  for (Block &block : llvm::drop_begin(body))
    block.eraseArguments(
        [&](BlockArgument argument) { return !liveness.isLive(argument); });
}
