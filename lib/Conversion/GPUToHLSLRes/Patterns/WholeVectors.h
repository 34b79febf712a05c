// Keeps a vector access to a buffer in one piece, where it is aligned.

#ifndef HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PATTERNS_WHOLEVECTORS_H
#define HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PATTERNS_WHOLEVECTORS_H

#include "View.h"

namespace mlir::hlslres::from_gpu {

/// The lanes that the cells of an argument's buffer should have: 4, 2, or 1 for
/// scalars.
unsigned chooseLanesOfCells(BlockArgument memref);

/// Rewrites a `vector.load`, a `vector.store` or a transfer as accesses to
/// whole cells. Fails before it builds anything.
FailureOr<SmallVector<Value>> accessWholeCells(ImplicitLocOpBuilder &builder,
                                               Operation *op);

/// The word that holds four bytes, the first one lowest.
Value packBytes(ImplicitLocOpBuilder &builder, ValueRange bytes);

} // namespace mlir::hlslres::from_gpu

#endif // HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PATTERNS_WHOLEVECTORS_H
