// Unrolls loops in full, where the source asks, a target needs it, or a short
// one gains by it.

#include "Optimize.h"
#include "Utils/Flow/Slots.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_UNROLLLOOPSPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

static constexpr uint64_t maxUnrolledOperations = 50000;
/// For a loop that nothing but an array asks to unroll.
static constexpr uint64_t maxSmallLoopOperations = 256;
/// Drivers for CPUs suspend a thread at a barrier, and save its counters.
static constexpr uint64_t maxBarrierLoopOperations = 384;

static Value getTexelOffset(Operation &op) {
  if (auto sample = dyn_cast<TextureSampleOp>(op))
    return sample.getOffset();
  auto load = dyn_cast<TextureLoadOp>(op);
  return load ? load.getOffset() : Value();
}

static LoopHintAttr findHint(CFGLoop *loop) {
  for (Operation *branch : loop->getHeader()->getUsers())
    if (LoopHintAttr hint = getLoopHint(branch);
        hint && loop->contains(branch->getBlock()))
      return hint;
  return {};
}

static uint64_t getSize(CFGLoop *loop) {
  uint64_t size = 0;
  for (Block *block : loop->blocks())
    size += block->getOperations().size();
  return size;
}

namespace {

class Unroller {
public:
  explicit Unroller(Region &body) : body(body) {}
  unsigned run(ShortLoops also);

private:
  struct Plan {
    /// The header comes first.
    SmallVector<Block *> blocks;
    TripCount trips;
  };

  const std::optional<TripCount> &getTrips(CFGLoop *loop,
                                           uint64_t maxOperations);
  void wantCounters(ArrayRef<Block *> headers, CFGLoopInfo &loops);
  /// Returns whether `loop` or one inside it is to be unrolled.
  bool choose(CFGLoop *loop);
  void exportValues(const Plan &plan);
  void unroll(const Plan &plan);

  Region &body;
  /// These three hold only until the first change.
  DominanceInfo dominance;
  DenseMap<std::pair<CFGLoop *, uint64_t>, std::optional<TripCount>> trips;
  DenseSet<CFGLoop *> wanted;
  SmallVector<Plan> plans;
  Slots slots;
  DenseMap<Value, unsigned> exported;
};

} // namespace

const std::optional<TripCount> &Unroller::getTrips(CFGLoop *loop,
                                                   uint64_t maxOperations) {
  auto [entry, isNew] = trips.try_emplace({loop, maxOperations});
  if (isNew)
    entry->second = countTrips(loop, dominance, maxOperations / getSize(loop));
  return entry->second;
}

/// All the loops that index an array, or none.
void Unroller::wantCounters(ArrayRef<Block *> headers, CFGLoopInfo &loops) {
  llvm::SmallSetVector<CFGLoop *, 4> needed;
  for (Block *header : headers) {
    if (!loops.isLoopHeader(header))
      return;
    needed.insert(loops.getLoopFor(header));
  }
  for (CFGLoop *loop : needed) {
    if (LoopHintAttr hint = findHint(loop)) {
      if (hint.getKind() != LoopHint::Unroll)
        return;
      continue;
    }
    uint64_t size = getSize(loop);
    for (CFGLoop *outer = loop; outer; outer = outer->getParentLoop()) {
      if (!needed.contains(outer))
        continue;
      std::optional<TripCount> own = getTrips(outer, maxSmallLoopOperations);
      if (!own || (size *= own->count) > maxSmallLoopOperations)
        return;
    }
  }
  wanted.insert_range(needed);
}

bool Unroller::choose(CFGLoop *loop) {
  bool hasInner = false;
  for (CFGLoop *inner : *loop)
    hasInner |= choose(inner);
  LoopHintAttr hint = findHint(loop);
  if (hasInner ||
      (hint ? hint.getKind() != LoopHint::Unroll : !wanted.contains(loop)))
    return hasInner;
  std::optional<TripCount> own = getTrips(loop, maxUnrolledOperations);
  if (own)
    plans.push_back({SmallVector<Block *>(loop->getBlocks()), *own});
  return own.has_value();
}

/// Each round has its own copy of a value, so uses after the loop read a slot.
void Unroller::exportValues(const Plan &plan) {
  DenseSet<Block *> inside(plan.blocks.begin(), plan.blocks.end());
  auto exportValue = [&](Value value) {
    for (OpOperand &use : llvm::make_early_inc_range(value.getUses())) {
      Operation *user = body.findAncestorOpInRegion(*use.getOwner());
      if (inside.contains(user->getBlock()))
        continue;
      auto [entry, isNew] = exported.try_emplace(value);
      if (isNew)
        entry->second = slots.add(value.getType(), value.getLoc());
      OpBuilder builder(user);
      use.set(slots.read(builder, entry->second));
    }
  };
  for (Block *block : plan.blocks) {
    llvm::for_each(block->getArguments(), exportValue);
    for (Operation &op : *block)
      llvm::for_each(op.getResults(), exportValue);
  }
}

void Unroller::unroll(const Plan &plan) {
  Block *header = plan.blocks.front();
  DenseSet<Block *> inside(plan.blocks.begin(), plan.blocks.end());
  SmallVector<BlockOperand *> edges;
  for (BlockOperand &edge : header->getUses())
    if (!inside.contains(edge.getOwner()->getBlock()))
      edges.push_back(&edge);

  OpBuilder builder(body.getContext());
  auto decide = [&](Operation *branch, bool condition) {
    builder.setInsertionPoint(branch);
    branch->setOperand(
        0, arith::ConstantOp::create(builder, branch->getLoc(),
                                     builder.getBoolAttr(condition)));
    foldBranch(branch->getBlock());
  };
  for (uint64_t round = 1; round <= plan.trips.count; ++round) {
    IRMapping mapping;
    for (Block *block : plan.blocks) {
      Block *copy = builder.createBlock(header);
      mapping.map(block, copy);
      for (BlockArgument argument : block->getArguments())
        mapping.map(argument,
                    copy->addArgument(argument.getType(), argument.getLoc()));
    }
    for (BlockOperand *edge : std::exchange(edges, {}))
      edge->set(mapping.lookup(header));

    for (Block *block : plan.blocks) {
      builder.setInsertionPointToEnd(mapping.lookup(block));
      auto exportCopy = [&](Value value) {
        if (auto slot = exported.find(value); slot != exported.end())
          slots.write(builder, slot->second, mapping.lookup(value));
      };
      llvm::for_each(block->getArguments(), exportCopy);
      for (Operation &op : *block) {
        slots.noteCopy(&op, builder.clone(op, mapping));
        llvm::for_each(op.getResults(), exportCopy);
      }
    }

    // Each round now has its own blocks, which needs no guard.
    Block *copy = mapping.lookup(header);
    SmallVector<Operation *> guards;
    for (BlockOperand &edge : header->getUses())
      if (isGuardEdge(edge) && inside.contains(edge.getOwner()->getBlock()))
        guards.push_back(mapping.lookup(edge.getOwner()));
    for (Operation *guard : guards)
      decide(guard, true);
    for (Block *block : plan.blocks) {
      Operation &branch = mapping.lookup(block)->back();
      for (BlockOperand &edge : branch.getBlockOperands()) {
        if (edge.get() != copy)
          continue;
        branch.removeAttr(HLSLResDialect::loopHintAttrName);
        if (round < plan.trips.count)
          edges.push_back(&edge);
      }
    }
    if (round == plan.trips.count)
      decide(mapping.lookup(plan.trips.branch), plan.trips.exitsIfTrue);
  }
}

unsigned Unroller::run(ShortLoops also) {
  SmallVector<Block *> blocks = eraseUnreachableBlocks(body);
  if (blocks.size() == 1)
    return 0;
  SmallVector<Block *> offsets, barriers;
  SmallVector<SmallVector<Block *, 4>> counters;
  bool hasHint = false;
  for (Block *block : blocks) {
    LoopHintAttr hint = getLoopHint(&block->back());
    hasHint |= hint && hint.getKind() == LoopHint::Unroll;
    for (Operation &op : *block) {
      if (Value offset = getTexelOffset(op); offset && !isConstant(offset))
        offsets.push_back(offset.getParentBlock());
      else if (isa<BarrierOp>(op) && also.aroundBarriers)
        barriers.push_back(block);
      else if (auto variable = dyn_cast<VariableOp>(op);
               variable && also.overArrays)
        if (auto headers = findIndexCounters(variable); !headers.empty())
          counters.push_back(std::move(headers));
    }
  }
  if (!hasHint && offsets.empty() && counters.empty() && barriers.empty())
    return 0;

  CFGLoopInfo loops(dominance.getDomTree(&body));
  // Vulkan and the older shader models need a sample's offset to be a constant,
  // so DXC unrolls the loops in which it changes.
  for (Block *block : offsets)
    for (CFGLoop *loop = loops.getLoopFor(block);
         loop && wanted.insert(loop).second;)
      loop = loop->getParentLoop();
  for (ArrayRef<Block *> headers : counters)
    wantCounters(headers, loops);
  for (Block *block : barriers)
    if (CFGLoop *loop = loops.getLoopFor(block);
        loop && getTrips(loop, maxBarrierLoopOperations))
      wanted.insert(loop);
  for (CFGLoop *loop : loops)
    choose(loop);
  if (plans.empty())
    return 0;
  for (const Plan &plan : plans)
    exportValues(plan);
  for (const Plan &plan : plans)
    unroll(plan);
  slots.promote(FlowGraph::prune(body));
  return plans.size();
}

unsigned hlslres::unrollLoops(FunctionOpInterface function, ShortLoops also) {
  return Unroller(function.getFunctionBody()).run(also);
}

namespace {

struct UnrollLoops : hlslres::impl::UnrollLoopsPassBase<UnrollLoops> {
  using Base::Base;

  void runOnOperation() override {
    // An inner loop's bounds may be known only once the outer one is unrolled.
    constexpr unsigned maxRounds = 12;
    ModuleOp module = getOperation();
    unsigned numUnrolled = 0;
    // They have values that are new since they were last simplified.
    llvm::SmallSetVector<FunctionOpInterface, 2> stale;
    for (unsigned round = 0; round < maxRounds; ++round) {
      SmallVector<FunctionOpInterface> changed;
      for (FunctionOpInterface function : getDefinitions(module)) {
        ShortLoops also{freeArrays, aroundBarriers};
        unsigned count = unrollLoops(function, also);
        if (stale.remove(function) && count == 0) {
          simplify(function);
          count = unrollLoops(function, also);
        }
        numUnrolled += count;
        if (count != 0)
          changed.push_back(function);
      }
      if (changed.empty())
        break;
      for (FunctionOpInterface function : changed)
        simplify(function);
      bool isTableRead = foldConstantLoads(module);
      for (FunctionOpInterface function : changed)
        if (promoteLocals(function) || isTableRead)
          stale.insert(function);
    }
    for (FunctionOpInterface function : stale)
      simplify(function);
    reportStatistics(module, getArgument(), {{"loops-unrolled", numUnrolled}});
  }
};

} // namespace
