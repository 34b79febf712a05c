// Which lanes of each vector an effect or a branch depends on.

#ifndef HLSLRES_LIB_TRANSFORMS_OPTIMIZE_NEEDEDLANES_H
#define HLSLRES_LIB_TRANSFORMS_OPTIMIZE_NEEDEDLANES_H

#include "Utils/Flow/ValueTable.h"
#include "Utils/Simplify/OpFacts.h"

namespace mlir::hlslres {

/// Walks back from the effects and branches. A value is visited again only when
/// it gains a lane, so this is linear.
class NeededLanes {
public:
  /// One bit for each lane; any other value has the first.
  using Mask = uint32_t;

  /// `blocks` are all of a function's.
  explicit NeededLanes(ArrayRef<Block *> blocks);

  Mask getMask(Value value) const { return masks.lookup(value); }
  bool isNeeded(Value value) const { return getMask(value) != 0; }

  /// 0 unless it is a vector whose lanes a mask can tell apart.
  static unsigned countLanes(Value value);

private:
  static constexpr Mask all = ~Mask(0);

  void need(Value value, Mask mask);
  void addEffects(Operation *op);
  void followPending();
  void follow(Value value);
  /// Fails unless `op` only moves lanes to places that are known.
  bool followMove(Operation *op, Mask mask);

  PureKinds pure;
  ValueTable<Mask> masks;
  SmallVector<Value> pending;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_TRANSFORMS_OPTIMIZE_NEEDEDLANES_H
