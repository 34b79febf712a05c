// The object of a gpu.binary: a table of its kernels, then their binaries.

#ifndef HLSLRES_LIB_OFFLOAD_KERNELTABLE_H
#define HLSLRES_LIB_OFFLOAD_KERNELTABLE_H

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/Support/JSON.h"

namespace mlir::hlslres {

/// Writes the form that docs/programs.md describes.
class KernelTable {
public:
  /// Fails for an argument that the host lays out otherwise than the kernel.
  LogicalResult add(gpu::GPUFuncOp kernel, StringRef binary,
                    StringRef reflection);
  SmallVector<char, 0> getObject();

private:
  llvm::json::Array entries;
  std::string binaries;
};

/// Wraps an object, with its table as attributes for a compiler that embeds the
/// kernels itself.
gpu::ObjectAttr describeObject(TargetAttr target, gpu::GPUModuleOp module,
                               StringRef object);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_OFFLOAD_KERNELTABLE_H
