// The validator's rules for operands that are constant or undefined.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_FINISH_OPERANDRULES_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_FINISH_OPERANDRULES_H

#include "Handles.h"

namespace mlir::hlslres::to_dxil {

/// The range of a sample's constant bias.
constexpr float minBias = -16.0F, maxBias = 15.99F;

/// The conversion avoids most of these operands, but folding after it can make
/// new constants.
LogicalResult verifyOperands(Operation *op, dxil::EntryPointOp entry,
                             const HandleShapes &shapes);

} // namespace mlir::hlslres::to_dxil

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_FINISH_OPERANDRULES_H
