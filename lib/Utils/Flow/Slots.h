// Builds SSA values from the reads and writes of slots.

#ifndef HLSLRES_LIB_UTILS_FLOW_SLOTS_H
#define HLSLRES_LIB_UTILS_FLOW_SLOTS_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/Dominance.h"

namespace mlir::hlslres {

/// Takes all slots of a function in one walk, so that time follows the number
/// of accesses and of the block arguments that they need.
class Slots {
public:
  /// Without an initial value a slot starts undefined.
  unsigned add(Type type, Location loc, TypedAttr initialValue = {});

  /// If the op has a result, that is what the slot holds. Otherwise its first
  /// operand goes into the slot.
  void addAccess(unsigned slot, Operation *op) { accesses[op] = slot; }
  /// If `original` is an access, so is `copy`.
  void noteCopy(Operation *original, Operation *copy);

  /// These make an op that stands for the access until `promote`.
  void write(OpBuilder &builder, unsigned slot, Value value);
  Value read(OpBuilder &builder, unsigned slot);

  size_t size() const { return slots.size(); }

  /// Replaces and erases the accesses, which stand directly in the blocks of
  /// `body`. Every block must be reachable; accesses may have gone with others.
  void promote(Region &body);

private:
  struct Slot {
    Type type;
    Location loc;
    TypedAttr initialValue;
    SmallVector<Block *, 2> writers = {}, readers = {};
    /// Its first access in the walk, if that is a write.
    Block *firstWriter = nullptr;
    bool isSeen = false;
    Value start = {}, current = {};
  };
  using SlotsByBlock = DenseMap<Block *, SmallVector<unsigned, 2>>;

  SlotsByBlock placeArguments(Region &body, DominanceInfo &dominance);
  Value getCurrent(Slot &slot, Region &body);

  std::vector<Slot> slots;
  DenseMap<Operation *, unsigned> accesses;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_FLOW_SLOTS_H
