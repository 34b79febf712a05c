// Makes the kernels of the gpu.modules stand alone.

#ifndef HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PREPARE_LIFT_H
#define HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PREPARE_LIFT_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::hlslres::from_gpu {

/// Puts the kernels in place of the host's code, each with a known group size.
/// `threads` is the size for a kernel that shows none.
LogicalResult liftKernels(ModuleOp module, ArrayRef<int32_t> threads);

} // namespace mlir::hlslres::from_gpu

#endif // HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PREPARE_LIFT_H
