// The conversion of gpu kernels to hlslres.

#ifndef HLSLRES_CONVERSION_GPUTOHLSLRES_PASSES_H
#define HLSLRES_CONVERSION_GPUTOHLSLRES_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::hlslres {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "HLSLRes/Conversion/GPUToHLSLRes/Passes.h.inc"

/// Adds the pass's patterns, for a greedy driver. They declare resources beside
/// each `gpu.func`, which needs `known_block_size` if it is a kernel.
void populateGPUToHLSLResPatterns(RewritePatternSet &patterns);

/// Notes on the kernels of `modules` the constant sizes that all their launches
/// in `host` give, so that they can be converted without it.
void recordLaunchSizes(Operation *host, ArrayRef<Operation *> modules);

void registerGPUToHLSLResPatternSets(DialectRegistry &registry);

} // namespace mlir::hlslres

#endif // HLSLRES_CONVERSION_GPUTOHLSLRES_PASSES_H
