// Gives gpu.dynamic_shared_memory the fixed size that a shader needs.

#ifndef HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PREPARE_DYNAMICMEMORY_H
#define HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PREPARE_DYNAMICMEMORY_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::hlslres::from_gpu {

/// On a kernel, the size that all its launches give.
inline constexpr llvm::StringLiteral sharedBytesAttrName =
    "launched_shared_bytes";

/// Replaces the requests of each kernel by one allocation. Helpers must have
/// been inlined.
LogicalResult allocateDynamicMemory(ModuleOp module);

} // namespace mlir::hlslres::from_gpu

#endif // HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PREPARE_DYNAMICMEMORY_H
