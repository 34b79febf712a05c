// Counts and numbers the lanes of vectors of any rank.

#ifndef HLSLRES_LIB_ANALYSIS_LANESHAPE_H
#define HLSLRES_LIB_ANALYSIS_LANESHAPE_H

#include "mlir/IR/BuiltinTypes.h"

namespace mlir::hlslres {

/// Passes make an operation for each lane, so no vector may have more.
constexpr uint64_t maxLanes = 4096;

/// The shape of a vector; a scalar has no dimensions.
ArrayRef<int64_t> getLaneShape(Type type);

/// Stops at the largest number instead of overflowing.
uint64_t countPositions(ArrayRef<int64_t> shape);

bool hasTooManyLanes(Type type);

/// Whether the type is a scalar, or a vector of a fixed size within the limit.
bool hasListableLanes(Type type);

/// Visits the positions in `shape` row by row.
void forEachPosition(ArrayRef<int64_t> shape,
                     function_ref<void(ArrayRef<int64_t>)> visit);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_ANALYSIS_LANESHAPE_H
