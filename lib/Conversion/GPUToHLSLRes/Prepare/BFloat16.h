// Takes `bf16`, which neither target has, out of a module.

#ifndef HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PREPARE_BFLOAT16_H
#define HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PREPARE_BFLOAT16_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::hlslres::from_gpu {

/// Memory and values then hold its bits as `i16`. Each operation computes in
/// `f32`, and rounds its result to the nearest.
LogicalResult emulateBFloat16(ModuleOp module);

} // namespace mlir::hlslres::from_gpu

#endif // HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PREPARE_BFLOAT16_H
