// Finds the vectors that are used, but only for lanes that nothing needs.

#include "Optimize.h"

using namespace mlir;
using namespace mlir::hlslres;

namespace {

/// Walks back from the effects and branches. A value is visited again only when
/// it gains a lane, so this is linear.
class NeededLanes {
public:
  /// One bit for each lane; any other value has the first.
  using Mask = uint32_t;

  explicit NeededLanes(ArrayRef<Block *> blocks) {
    for (Block *block : blocks)
      for (Operation &op : *block)
        addEffects(&op);
    while (!pending.empty())
      follow(pending.pop_back_val());
  }

  bool isNeeded(Value value) const { return masks.lookup(value) != 0; }

private:
  static constexpr Mask all = ~Mask(0);

  /// 0 unless it is a vector whose lanes a mask can tell apart.
  static unsigned countLanes(Value value) {
    auto vector = dyn_cast<VectorType>(value.getType());
    return vector && vector.getRank() == 1 && vector.getNumElements() < 32
               ? vector.getNumElements()
               : 0;
  }

  void need(Value value, Mask mask) {
    Mask &known = masks[value];
    if (unsigned lanes = countLanes(value))
      mask &= llvm::maskTrailingOnes<Mask>(lanes);
    if (mask & ~known) {
      known |= mask;
      pending.push_back(value);
    }
  }

  void addEffects(Operation *op) {
    if (pure.contains(op))
      return;
    auto branch = dyn_cast<BranchOpInterface>(op);
    if (!branch && op->getNumRegions() == 0 && wouldOpBeTriviallyDead(op))
      return;
    op->walk([&](Operation *inner) {
      for (OpOperand &use : inner->getOpOperands())
        if (!branch ||
            !branch.getSuccessorBlockArgument(use.getOperandNumber()))
          need(use.get(), all);
    });
  }

  void follow(Value value) {
    Mask mask = masks.lookup(value);
    if (auto argument = dyn_cast<BlockArgument>(value)) {
      if (!argument.getOwner()->isEntryBlock() &&
          llvm::all_of(argument.getOwner()->getUsers(),
                       llvm::IsaPred<BranchOpInterface>))
        forEachIncoming(argument,
                        [&](Operation *, Value in) { need(in, mask); });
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

  /// Fails unless `op` only moves lanes to places that are known.
  bool followMove(Operation *op, Mask mask) {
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
    if (!shuffle || !countLanes(shuffle.getV1()) ||
        !countLanes(shuffle.getV2()))
      return false;
    int64_t first = countLanes(shuffle.getV1());
    for (auto [lane, from] : llvm::enumerate(shuffle.getMask()))
      if (mask >> lane & 1 && from >= 0)
        need(from < first ? shuffle.getV1() : shuffle.getV2(),
             Mask(1) << (from < first ? from : from - first));
    return true;
  }

  PureKinds pure;
  DenseMap<Value, Mask> masks;
  SmallVector<Value> pending;
};

} // namespace

bool hlslres::eraseDeadLanes(ArrayRef<Block *> blocks) {
  NeededLanes lanes(blocks);
  bool changed = false;
  for (Block *block : blocks) {
    for (Operation &op : *block) {
      if (!isa<vector::InsertOp, vector::FromElementsOp, vector::ShuffleOp>(
              op) ||
          !lanes.isNeeded(op.getResult(0)))
        continue;
      // Only these join what is needed with what is not. Zero is cheap, and
      // keeps the rest defined.
      OpBuilder builder(&op);
      for (OpOperand &use : op.getOpOperands()) {
        if (lanes.isNeeded(use.get()) || isConstant(use.get()) ||
            use.get().getDefiningOp<ub::PoisonOp>())
          continue;
        use.set(arith::ConstantOp::create(
            builder, op.getLoc(), builder.getZeroAttr(use.get().getType())));
        changed = true;
      }
    }
  }
  return changed;
}
