// Which values may differ between the lanes of a wave.

#include "Uniformity.h"

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/PostOrderIterator.h"

#include <map>

using namespace mlir;
using namespace mlir::hlslres;

/// Whether lanes may get different results from the same operands.
static bool isSource(Operation *op) {
  if (auto value = dyn_cast<SystemValueOp>(op))
    return !llvm::is_contained({SystemValue::GroupId, SystemValue::LaneCount,
                                SystemValue::WaveIndex, SystemValue::WaveCount},
                               value.getKind());
  if (auto reduce = dyn_cast<WaveReduceOp>(op))
    return reduce.getPrefix();
  if (auto count = dyn_cast<WaveCountBitsOp>(op))
    return count.getPrefix();
  if (auto ray = dyn_cast<RayValueOp>(op))
    return ray.getProperty() != RayProperty::LaunchSize;
  if (auto load = dyn_cast<LoadOp>(op))
    return llvm::is_contained({MemorySpace::RayPayload, MemorySpace::CallData,
                               MemorySpace::HitAttributes, MemorySpace::Input,
                               MemorySpace::OutgoingPayload,
                               MemorySpace::OutgoingCallData},
                              load.getRoot().getType().getSpace());
  return isa<InputLoadOp, InputLoadAtOp, InputEvaluateOp, OutputLoadAtOp,
             SubpassLoadOp, IsHelperLaneOp, AtomicOp, BufferAtomicOp,
             TextureAtomicOp, BufferUpdateCounterOp, WaveIsFirstLaneOp,
             WaveLaneIndexOp, WaveMultiPrefixOp, WaveMatrixExtractOp,
             RayReportHitOp, QueryProceedOp, QueryGetOp, SPIRVInstructionOp>(
      op);
}

/// Whether all lanes get one result, whatever each passes as this operand.
static bool evensOut(OpOperand &use) {
  Operation *op = use.getOwner();
  if (isa<WaveReadLaneOp>(op))
    return use.getOperandNumber() == 0;
  return isa<WaveVoteOp, WaveAllEqualOp, WaveBallotOp, WaveCountBitsOp,
             WaveReduceOp, WaveReadFirstLaneOp>(op);
}

/// Stands for the memory that each lane has its own copy of behind `ref`; null
/// for groupshared memory.
static const void *getLaneMemory(Value ref) {
  if (cast<RefType>(ref.getType()).getSpace() == MemorySpace::Groupshared)
    return nullptr;
  if (auto address = ref.getDefiningOp<AddressOfOp>())
    return address.getGlobalAttr().getAsOpaquePointer();
  return ref.getAsOpaquePointer();
}

namespace {

class Propagation {
public:
  Propagation(Region &body, DenseSet<OpOperand *> &varyingUses)
      : varyingUses(varyingUses) {
    if (!body.hasOneBlock()) {
      loops = std::make_unique<CFGLoopInfo>(dominance.getDomTree(&body));
      for (Block *block :
           llvm::ReversePostOrderTraversal<Block *>(&body.front()))
        order.try_emplace(block, order.size());
    }
    // Other shaders write to these.
    SmallVector<Value> payloads;
    body.walk([&](Operation *op) {
      if (auto load = dyn_cast<LoadOp>(op))
        loads[getLaneMemory(load.getRoot())].push_back(load);
      else if (auto trace = dyn_cast<RayTraceOp>(op))
        payloads.push_back(trace.getPayload());
      else if (auto call = dyn_cast<RayCallOp>(op))
        payloads.push_back(call.getData());
      if (isSource(op))
        markValues(op->getResults());
    });
    for (Value payload : payloads)
      markMemory(payload);
    while (!pending.empty())
      visit(*pending.pop_back_val());
  }

private:
  void markUse(OpOperand &use) {
    if (varyingUses.insert(&use).second)
      pending.push_back(&use);
  }

  void markValues(ValueRange values) {
    for (Value value : values)
      if (varyingValues.insert(value).second)
        for (OpOperand &use : value.getUses())
          markUse(use);
  }

  void markMemory(Value ref) {
    if (const void *memory = getLaneMemory(ref))
      markValues(std::exchange(loads[memory], {}));
  }

  void visit(OpOperand &use) {
    Operation *op = use.getOwner();
    if (auto branch = dyn_cast<BranchOpInterface>(op)) {
      if (auto argument =
              branch.getSuccessorBlockArgument(use.getOperandNumber()))
        markValues(*argument);
      else if (order.contains(op->getBlock()))
        split(op->getBlock());
    } else if (auto store = dyn_cast<StoreOp>(op)) {
      markMemory(store.getRoot());
    } else if (!evensOut(use)) {
      markValues(op->getResults());
    }
  }

  /// Lanes that come from different sides meet here. They agree on an argument
  /// only if every predecessor passes the same value.
  void join(Block *block) {
    for (BlockArgument argument : block->getArguments()) {
      llvm::SmallDenseSet<Value, 2> incoming;
      for (BlockOperand &edge : block->getUses())
        if (auto branch = dyn_cast<BranchOpInterface>(edge.getOwner()))
          incoming.insert(branch.getSuccessorOperands(
              edge.getOperandNumber())[argument.getArgNumber()]);
      if (incoming.size() != 1)
        markValues(argument);
    }
  }

  /// Only some lanes run this block.
  void runApart(Block *block) {
    if (blocksRunApart.insert(block).second)
      block->walk([&](StoreOp store) { markMemory(store.getRoot()); });
  }

  /// Lanes leave this loop in different iterations.
  void leaveApart(CFGLoop *loop) {
    if (!loopsLeftApart.insert(loop).second)
      return;
    Region *body = loop->getHeader()->getParent();
    auto markOuterUses = [&](ValueRange values) {
      for (Value value : values) {
        if (Operation *op = value.getDefiningOp();
            op && op->getNumOperands() == 0 && isMemoryEffectFree(op))
          continue;
        for (OpOperand &use : value.getUses())
          if (!loop->contains(
                  body->findAncestorBlockInRegion(*use.getOwner()->getBlock())))
            markUse(use);
      }
    };
    for (Block *block : loop->getBlocks()) {
      runApart(block);
      markOuterUses(block->getArguments());
      for (Operation &op : *block)
        markOuterUses(op.getResults());
    }
    SmallVector<Block *> exits;
    loop->getUniqueExitBlocks(exits);
    for (Block *exit : exits)
      markValues(exit->getArguments());
    followSides(loop->getHeader(), exits, loop->getParentLoop());
  }

  void split(Block *block) {
    followSides(block, llvm::to_vector(block->getSuccessors()),
                loops->getLoopFor(block));
  }

  /// Follows lanes that set out for different `sides` until they are together
  /// again, without leaving `loop` or starting its next iteration.
  void followSides(Block *from, ArrayRef<Block *> sides, CFGLoop *loop) {
    struct Arrival {
      Block *block;
      Block *side;
    };
    const unsigned nextIteration = order.size();
    std::map<unsigned, Arrival> frontier;
    DenseMap<Block *, Block *> passed;
    bool someLeave = false;

    auto arrive = [&](Block *block, Block *side) {
      if (loop && !loop->contains(block)) {
        someLeave = true;
        return;
      }
      if (Block *earlier = passed.lookup(block)) {
        // An inner cycle. Only an irreducible one brings in another side.
        CFGLoop *inner = loops->getLoopFor(block);
        if (earlier != side && (!inner || inner->getHeader() != block))
          join(block);
        return;
      }
      unsigned rank = loop && block == loop->getHeader() ? nextIteration
                                                         : order.lookup(block);
      auto [entry, isNew] = frontier.try_emplace(rank, Arrival{block, side});
      if (!isNew && entry->second.side != side) {
        join(block);
        entry->second.side = block;
      }
    };

    // A side is named after its edge, which differs from the block it leads to
    // once that block is a join.
    for (auto [index, side] : llvm::enumerate(sides))
      arrive(side, index == 0 ? from : side);
    while (frontier.size() > 1 && frontier.begin()->first != nextIteration) {
      auto [block, side] = frontier.begin()->second;
      frontier.erase(frontier.begin());
      passed[block] = side;
      runApart(block);
      for (Block *successor : block->getSuccessors())
        arrive(successor, side);
    }
    if (someLeave)
      leaveApart(loop);
  }

  DenseSet<OpOperand *> &varyingUses;
  DenseSet<Value> varyingValues;
  SmallVector<OpOperand *> pending;
  DenseMap<const void *, SmallVector<Value>> loads;
  DominanceInfo dominance;
  std::unique_ptr<CFGLoopInfo> loops;
  DenseMap<Block *, unsigned> order;
  DenseSet<Block *> blocksRunApart;
  DenseSet<CFGLoop *> loopsLeftApart;
};

} // namespace

Uniformity::Uniformity(Operation *function) {
  for (Region &body : function->getRegions())
    if (!body.empty())
      Propagation propagation(body, varyingUses);
}
