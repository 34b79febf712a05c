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

/// Whether a block on a way back to the header has an effect, or a value of the
/// header is used after the loop. False if the loop is large.
static bool isPlainlyUsed(unsigned header, const FlowGraph &graph) {
  constexpr size_t maxBlocks = 32;
  llvm::SmallSetVector<unsigned, 8> inside;
  inside.insert(header);
  for (size_t next = 0; next < inside.size(); ++next) {
    if (next == maxBlocks)
      return false;
    for (Operation &op : *graph.getBlocks()[inside[next]])
      if (!isMemoryEffectFree(&op))
        return true;
    for (unsigned before : graph.getPredecessors(inside[next]))
      if (before >= header)
        inside.insert(before);
  }
  for (Value argument : graph.getBlocks()[header]->getArguments())
    for (Operation *user : argument.getUsers())
      if (!inside.contains(graph.getNumber(user->getBlock())))
        return true;
  return false;
}

bool hlslres::skipIdleLoops(const FlowGraph &graph) {
  ArrayRef<Block *> blocks = graph.getBlocks();
  // Most loops show their use without an analysis.
  if (llvm::all_of(llvm::seq(graph.size()), [&](unsigned number) {
        return !graph.isLoopHeader(number) || isPlainlyUsed(number, graph);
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
