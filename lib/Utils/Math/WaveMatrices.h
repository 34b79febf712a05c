// Spells out wave matrices, for a target that has nothing like them.

#ifndef HLSLRES_LIB_UTILS_MATH_WAVEMATRICES_H
#define HLSLRES_LIB_UTILS_MATH_WAVEMATRICES_H

#include "HLSLRes/Dialect/HLSLRes/Ops.h"

namespace mlir::hlslres {

/// The operations that take or give a wave matrix.
SmallVector<Operation *> findWaveMatrixOps(ModuleOp module);

/// Replaces each matrix by a vector in every lane. `trustsWaveSize` is for a
/// target that keeps to the wave size of an entry point.
LogicalResult expandWaveMatrices(ModuleOp module, bool trustsWaveSize);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_MATH_WAVEMATRICES_H
