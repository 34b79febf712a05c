// What each stage can do on Vulkan.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_STAGERULES_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_STAGERULES_H

#include "HLSLRes/Dialect/HLSLRes/Ops.h"

namespace mlir::hlslres::spirv_lowering {

bool takesDerivative(Operation *op);
bool isRasterizerOrdered(Operation *op);

/// What `op` is, if `stage` does not have it; else empty.
StringRef getFeatureLackedBy(Stage stage, Operation *op);

} // namespace mlir::hlslres::spirv_lowering

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_STAGERULES_H
