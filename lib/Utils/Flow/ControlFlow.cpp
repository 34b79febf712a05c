// Orders and walks the blocks of a region.

#include "ControlFlow.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;
using namespace mlir::hlslres;

SmallVector<Block *> hlslres::getBlocksInOrder(Region &region) {
  if (region.empty())
    return {};
  if (region.hasOneBlock())
    return {&region.front()};
  // As llvm::post_order, which takes three times as long.
  SmallVector<Block *> blocks;
  DenseSet<Block *> seen(region.getBlocks().size());
  SmallVector<std::pair<Block *, MutableArrayRef<BlockOperand>>, 32> path;
  auto enter = [&](Block *block) {
    if (seen.insert(block).second)
      path.emplace_back(block, block->empty()
                                   ? MutableArrayRef<BlockOperand>()
                                   : block->back().getBlockOperands());
  };
  for (enter(&region.front()); !path.empty();) {
    if (auto &edges = path.back().second; edges.empty())
      blocks.push_back(path.pop_back_val().first);
    else
      enter(edges.consume_front().get());
  }
  std::reverse(blocks.begin(), blocks.end());
  return blocks;
}

SmallVector<Block *> hlslres::eraseUnreachableBlocks(Region &region) {
  SmallVector<Block *> blocks = getBlocksInOrder(region);
  if (blocks.size() == region.getBlocks().size())
    return blocks;
  DenseSet<Block *> reachable(blocks.begin(), blocks.end());
  SmallVector<Block *> dead;
  for (Block &block : region)
    if (!reachable.contains(&block))
      dead.push_back(&block);
  for (Block *block : dead)
    block->dropAllReferences();
  for (Block *block : dead)
    block->erase();
  return blocks;
}

DenseSet<Block *> hlslres::findLoopHeaders(ArrayRef<Block *> blocks) {
  DenseSet<Block *> seen(blocks.size()), headers;
  for (Block *block : blocks) {
    seen.insert(block);
    for (Block *successor : block->getSuccessors())
      if (seen.contains(successor))
        headers.insert(successor);
  }
  return headers;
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
  return getMutableEdgeOperands(edge);
}

void hlslres::forEachIncoming(BlockArgument argument,
                              function_ref<void(Operation *, Value)> visit) {
  for (BlockOperand &edge : argument.getOwner()->getUses()) {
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

void hlslres::walkDominators(Region &region, DominanceInfo &dominance,
                             function_ref<void(Block *)> enter,
                             function_ref<void(Block *)> leave) {
  if (region.empty())
    return;
  SmallVector<Block *> order = getBlocksInOrder(region);
  DenseMap<Block *, SmallVector<Block *, 2>> lastFirst(order.size() / 2);
  for (Block *block : llvm::reverse(ArrayRef(order).drop_front()))
    lastFirst[dominance.getNode(block)->getIDom()->getBlock()].push_back(block);

  SmallVector<Block *> path{order.front()};
  enter(order.front());
  while (!path.empty()) {
    auto children = lastFirst.find(path.back());
    if (children != lastFirst.end() && !children->second.empty()) {
      path.push_back(children->second.pop_back_val());
      enter(path.back());
    } else if (Block *done = path.pop_back_val(); leave) {
      leave(done);
    }
  }
}

Joins::Joins(Region &region, DominanceInfo &dominance) {
  for (Block &block : llvm::drop_begin(region)) {
    DominanceInfoNode *dominator = dominance.getNode(&block)->getIDom();
    for (Block *predecessor : block.getPredecessors()) {
      for (DominanceInfoNode *node = dominance.getNode(predecessor);
           node != dominator; node = node->getIDom()) {
        auto &frontier = frontiers[node->getBlock()];
        if (!frontier.empty() && frontier.back() == &block)
          break;
        frontier.push_back(&block);
      }
    }
  }
}

SmallVector<Block *> Joins::find(ArrayRef<Block *> sources,
                                 function_ref<bool(Block *)> isWanted) const {
  llvm::SmallSetVector<Block *, 8> joins;
  auto addFrontier = [&](Block *block) {
    if (auto found = frontiers.find(block); found != frontiers.end())
      joins.insert_range(llvm::make_filter_range(found->second, isWanted));
  };
  llvm::for_each(sources, addFrontier);
  for (size_t next = 0; next < joins.size();)
    addFrontier(joins[next++]);
  return SmallVector<Block *>(joins.getArrayRef());
}
