// Whole programs: kernels from `linalg`, and `gpu.binary` from kernels.

#ifndef HLSLRES_OFFLOAD_PASSES_H
#define HLSLRES_OFFLOAD_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::hlslres {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "HLSLRes/Offload/Passes.h.inc"

/// Lets gpu-module-to-binary compile for a `#hlslres.target`.
void registerGPUTarget(DialectRegistry &registry);

/// Adds the pipelines from tensors to `mlir-runner` to MLIR's global registry.
/// To run, they need the passes above and MLIR's own to be there too.
void registerOffloadPipelines();

} // namespace mlir::hlslres

#endif // HLSLRES_OFFLOAD_PASSES_H
