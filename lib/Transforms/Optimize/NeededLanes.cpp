// Which lanes of each vector an effect or a branch depends on.

#include "NeededLanes.h"

#include "Optimize.h"
#include "Utils/Flow/Prefetch.h"

using namespace mlir;
using namespace mlir::hlslres;

NeededLanes::NeededLanes(ArrayRef<Block *> blocks) {
  size_t numOps = 0;
  for (Block *block : blocks)
    numOps += block->getOperations().size();
  masks.reserve(numOps);
  // Values are followed while they are still in the cache, but in groups, since
  // one that has gained several lanes is then followed once.
  constexpr size_t groupSize = 256;
  for (Block *block : blocks) {
    for (Operation &op : *block) {
      if (Operation *next = op.getNextNode())
        prefetch(next);
      addEffects(&op);
      if (pending.size() >= groupSize)
        followPending();
    }
  }
  followPending();
}

void NeededLanes::followPending() {
  while (!pending.empty())
    follow(pending.pop_back_val());
}

unsigned NeededLanes::countLanes(Value value) {
  auto vector = dyn_cast<VectorType>(value.getType());
  return vector && vector.getRank() == 1 && vector.getNumElements() < 32
             ? vector.getNumElements()
             : 0;
}

void NeededLanes::need(Value value, Mask mask) {
  Mask &known = masks[value];
  if (unsigned lanes = countLanes(value))
    mask &= llvm::maskTrailingOnes<Mask>(lanes);
  if (mask & ~known) {
    known |= mask;
    pending.push_back(value);
  }
}

void NeededLanes::addEffects(Operation *op) {
  if (pure.contains(op))
    return;
  bool isBranch = isa<BranchOpInterface>(op);
  if (!isBranch && op->getNumRegions() == 0 && wouldOpBeTriviallyDead(op))
    return;
  op->walk([&](Operation *inner) {
    for (OpOperand &use : inner->getOpOperands())
      if (inner != op || !isBranch || !getReceiver(use))
        need(use.get(), all);
  });
}

void NeededLanes::follow(Value value) {
  Mask mask = masks.lookup(value);
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    if (!argument.getOwner()->isEntryBlock() &&
        llvm::all_of(argument.getOwner()->getUsers(),
                     llvm::IsaPred<BranchOpInterface>))
      forEachIncoming(argument, [&](Operation *, Value in) { need(in, mask); });
    return;
  }
  Operation *op = value.getDefiningOp();
  if (followMove(op, mask))
    return;
  bool isByLane = countLanes(value) && op->hasTrait<OpTrait::Elementwise>();
  for (Value operand : op->getOperands())
    need(operand,
         isByLane && countLanes(operand) == countLanes(value) ? mask : all);
}

bool NeededLanes::followMove(Operation *op, Mask mask) {
  auto findLane = [](Value vector, ArrayRef<int64_t> position) {
    return countLanes(vector) && position.size() == 1 && position[0] >= 0
               ? Mask(1) << position[0]
               : 0;
  };
  if (auto extract = dyn_cast<vector::ExtractOp>(op)) {
    Mask lane = findLane(extract.getSource(), extract.getStaticPosition());
    need(extract.getSource(), lane);
    return lane;
  }
  if (op->getNumResults() != 1 || !countLanes(op->getResult(0)))
    return false;
  if (auto insert = dyn_cast<vector::InsertOp>(op)) {
    Mask lane = findLane(insert.getDest(), insert.getStaticPosition());
    need(insert.getValueToStore(), mask & lane ? all : 0);
    need(insert.getDest(), mask & ~lane);
    return lane;
  }
  if (isa<vector::FromElementsOp>(op)) {
    for (auto [lane, scalar] : llvm::enumerate(op->getOperands()))
      need(scalar, mask >> lane & 1);
    return true;
  }
  auto shuffle = dyn_cast<vector::ShuffleOp>(op);
  if (!shuffle || !countLanes(shuffle.getV1()) || !countLanes(shuffle.getV2()))
    return false;
  int64_t first = countLanes(shuffle.getV1());
  for (auto [lane, from] : llvm::enumerate(shuffle.getMask()))
    if (mask >> lane & 1 && from >= 0)
      need(from < first ? shuffle.getV1() : shuffle.getV2(),
           Mask(1) << (from < first ? from : from - first));
  return true;
}
