// Gives gpu.dynamic_shared_memory the fixed size that a shader needs.

#ifndef HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PREPARE_DYNAMICMEMORY_H
#define HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PREPARE_DYNAMICMEMORY_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::hlslres::from_gpu {

class DynamicMemory {
public:
  /// Reads the launches, so the host's code must still be there.
  explicit DynamicMemory(ModuleOp module);

  /// Replaces the requests of each kernel by one allocation. Helpers must have
  /// been inlined.
  LogicalResult allocate(ModuleOp module) const;

private:
  /// By kernel; 0 where the launches do not agree on a constant.
  DenseMap<Operation *, int64_t> launchedBytes;
};

} // namespace mlir::hlslres::from_gpu

#endif // HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PREPARE_DYNAMICMEMORY_H
