// Skips the loops that compute nothing but their own exit.

#include "Optimize.h"

using namespace mlir;
using namespace mlir::hlslres;

/// Whether nothing outside the loop can tell that the block ran. A loop that
/// reads memory may wait for another thread.
static bool isIdle(Block *block, CFGLoop *loop) {
  auto staysInside = [&](Value value) {
    return llvm::all_of(value.getUsers(), [&](Operation *user) {
      return loop->contains(user->getBlock());
    });
  };
  return llvm::all_of(*block,
                      [&](Operation &op) {
                        return op.getNumRegions() == 0 &&
                               isMemoryEffectFree(&op) &&
                               llvm::all_of(op.getResults(), staysInside);
                      }) &&
         llvm::all_of(block->getArguments(), staysInside);
}

/// An edge that stands for all that leave an idle loop; otherwise null.
static BlockOperand *findIdleExit(CFGLoop *loop) {
  BlockOperand *exit = nullptr;
  for (Block *block : loop->blocks()) {
    if (!isIdle(block, loop))
      return nullptr;
    for (BlockOperand &edge : block->back().getBlockOperands()) {
      if (loop->contains(edge.get()))
        continue;
      if (exit && (exit->get() != edge.get() ||
                   !llvm::equal(getEdgeOperands(*exit), getEdgeOperands(edge))))
        return nullptr;
      exit = &edge;
    }
  }
  return exit && llvm::none_of(getEdgeOperands(*exit),
                               [&](Value value) {
                                 return loop->contains(value.getParentBlock());
                               })
             ? exit
             : nullptr;
}

/// Whether the header has an effect, or a block that lies on a way back to it.
static bool isPlainlyUsed(Block *header) {
  auto hasEffect = [](Block *block) {
    return llvm::any_of(*block,
                        [](Operation &op) { return !isMemoryEffectFree(&op); });
  };
  return hasEffect(header) ||
         llvm::any_of(header->getSuccessors(), [&](Block *next) {
           return llvm::is_contained(next->getSuccessors(), header) &&
                  next->hasOneUse() && hasEffect(next);
         });
}

bool hlslres::skipIdleLoops(const FlowGraph &graph) {
  ArrayRef<Block *> blocks = graph.getBlocks();
  // Most loops show their use near the header, which needs no analysis.
  if (llvm::all_of(llvm::seq(graph.size()), [&](unsigned number) {
        return !graph.isLoopHeader(number) || isPlainlyUsed(blocks[number]);
      }))
    return false;

  SmallVector<std::pair<Block *, BlockOperand *>> idle;
  {
    DominanceInfo dominance;
    CFGLoopInfo loops(dominance.getDomTree(blocks.front()->getParent()));
    for (SmallVector<CFGLoop *> pending(loops.begin(), loops.end());
         !pending.empty();) {
      CFGLoop *loop = pending.pop_back_val();
      if (BlockOperand *exit = findIdleExit(loop))
        idle.emplace_back(loop->getHeader(), exit);
      else
        llvm::append_range(pending, *loop);
    }
  }
  for (auto [header, exit] : idle) {
    Operation *old = &header->back();
    OpBuilder builder(old);
    cf::BranchOp::create(builder, old->getLoc(), exit->get(),
                         getEdgeOperands(*exit));
    old->erase();
  }
  return !idle.empty();
}
