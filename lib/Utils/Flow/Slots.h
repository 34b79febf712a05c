// Builds SSA values from the reads and writes of slots.

#ifndef HLSLRES_LIB_UTILS_FLOW_SLOTS_H
#define HLSLRES_LIB_UTILS_FLOW_SLOTS_H

#include "Dominators.h"
#include "mlir/IR/Builders.h"

namespace mlir::hlslres {

/// Takes all slots of a function in one walk, so that time follows the number
/// of accesses and of the block arguments that they need.
class Slots {
public:
  /// Makes room for as many more slots, each with a few accesses.
  void reserve(size_t count) {
    slots.reserve(slots.size() + count);
    accesses.reserve(accesses.size() + 3 * count);
  }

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

  /// Replaces and erases the accesses, which stand directly in the graph's
  /// blocks. Accesses may have gone with unreachable blocks.
  void promote(const FlowGraph &graph);

private:
  struct Slot {
    Type type;
    Location loc;
    TypedAttr initialValue;
    /// These three are numbers of blocks.
    SmallVector<unsigned, 2> writers = {}, readers = {};
    /// Its first access in the walk, if that is a write.
    std::optional<unsigned> firstWriter = {};
    bool isSeen = false;
    Value start = {}, current = {};
  };
  using SlotsByBlock = std::vector<SmallVector<unsigned, 2>>;

  /// An operation and its slot.
  using Access = std::pair<Operation *, unsigned>;
  /// Puts the accesses in the graph's order, and notes each slot's blocks.
  /// `starts` gets where each block's begin, and where the last one's end.
  std::vector<Access> takeAccesses(const FlowGraph &graph,
                                   std::vector<unsigned> &starts);
  SlotsByBlock placeArguments(const Dominators &dominators);
  Value getCurrent(Slot &slot, Block *entry);

  std::vector<Slot> slots;
  DenseMap<Operation *, unsigned> accesses;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_FLOW_SLOTS_H
