// The part of dxil-expand-math that is about doubles.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_PREPARE_EXPANDDOUBLES_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_PREPARE_EXPANDDOUBLES_H

#include "Utils/Math/MathBuilder.h"

namespace mlir::hlslres::to_dxil {

void addDoubleExpansions(FormulaFamily family);

} // namespace mlir::hlslres::to_dxil

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_PREPARE_EXPANDDOUBLES_H
