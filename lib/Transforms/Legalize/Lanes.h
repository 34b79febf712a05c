// A vector of any rank as a list of scalars.

#ifndef HLSLRES_LIB_TRANSFORMS_LEGALIZE_LANES_H
#define HLSLRES_LIB_TRANSFORMS_LEGALIZE_LANES_H

#include "Analysis/LaneShape.h"
#include "Transforms/PassDetail.h"

namespace mlir::hlslres {

/// Whether the lanes of all of the op's vectors can be listed.
bool canListLanes(Operation *op);

/// Lane `index`, counted row by row, from the vector's definition where that
/// shows it.
Value getLane(OpBuilder &builder, Location loc, Value vector, int64_t index);

/// All lanes, row by row. A scalar is its own one lane.
SmallVector<Value> getLanes(OpBuilder &builder, Location loc, Value value);

/// The opposite of `getLanes`.
Value joinLanes(OpBuilder &builder, Location loc, Type type, ValueRange lanes);

/// The lanes of a scalar or vector, by position.
struct LaneGrid {
  LaneGrid(ImplicitLocOpBuilder &builder, Value value)
      : type(value.getType()),
        lanes(getLanes(builder, builder.getLoc(), value)) {}

  Value &operator[](ArrayRef<int64_t> position);
  Value join(ImplicitLocOpBuilder &builder) const {
    return joinLanes(builder, builder.getLoc(), type, lanes);
  }

  Type type;
  SmallVector<Value> lanes;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_TRANSFORMS_LEGALIZE_LANES_H
