// The validator refuses `unreachable`, and a loop without an exit.

#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Utils/Flow/ControlFlow.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"

namespace mlir::hlslres {

#define GEN_PASS_DEF_DXILREMOVEUNREACHABLEPASS
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h.inc"

static void appendReturn(Block *block, func::FuncOp function, Location loc) {
  auto builder = OpBuilder::atBlockEnd(block);
  SmallVector<Value> results;
  for (Type type : function.getResultTypes())
    results.push_back(ub::PoisonOp::create(builder, loc, type));
  func::ReturnOp::create(builder, loc, results);
}

/// Adds `block` and every block that leads to it.
static void addAncestors(Block *block, DenseSet<Block *> &blocks) {
  SmallVector<Block *> pending{block};
  while (!pending.empty())
    if (Block *next = pending.pop_back_val(); blocks.insert(next).second)
      llvm::append_range(pending, next->getPredecessors());
}

/// Puts a branch to a return, never taken, before the block's terminator.
static void addExit(Block *block, func::FuncOp function) {
  Location loc = block->back().getLoc();
  Block *rest = block->splitBlock(&block->back());
  Block *exit = &function.getBody().emplaceBlock();
  appendReturn(exit, function, loc);
  auto builder = OpBuilder::atBlockEnd(block);
  Value always = ConvergenceGuardOp::create(builder, loc, builder.getI1Type());
  cf::CondBranchOp::create(builder, loc, always, rest, exit);
}

static void removeUnreachable(func::FuncOp function) {
  eraseUnreachableBlocks(function.getBody());

  DenseSet<Block *> returning;
  for (Block &block : function.getBody()) {
    if (auto end = dyn_cast<ub::UnreachableOp>(block.back())) {
      appendReturn(&block, function, end.getLoc());
      end.erase();
    }
    if (block.getNumSuccessors() == 0)
      addAncestors(&block, returning);
  }
  if (returning.size() == function.getBody().getBlocks().size())
    return;
  // In post order, the first block that cannot return closes an endless loop.
  for (Block *block : llvm::to_vector(llvm::post_order(&function.front()))) {
    if (returning.contains(block))
      continue;
    addExit(block, function);
    addAncestors(block, returning);
  }
}

namespace {
struct RemoveUnreachablePass
    : impl::DXILRemoveUnreachablePassBase<RemoveUnreachablePass> {
  void runOnOperation() override {
    for (auto function : getOperation().getOps<func::FuncOp>())
      if (!function.isExternal())
        removeUnreachable(function);
  }
};
} // namespace

} // namespace mlir::hlslres
