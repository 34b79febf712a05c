// By which power of two an integer is sure to divide.

#ifndef HLSLRES_LIB_ANALYSIS_ALIGNMENT_H
#define HLSLRES_LIB_ANALYSIS_ALIGNMENT_H

#include "mlir/IR/OpDefinition.h"

namespace mlir::hlslres {

/// A power of two that divides every value of the integer or `index`. It
/// follows `arith`, `affine.apply`, counted loops and branches.
uint32_t getKnownAlignment(OpFoldResult value);

/// What it gives for 0, and never exceeds.
constexpr uint32_t maxKnownAlignment = 1 << 15;

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_ANALYSIS_ALIGNMENT_H
