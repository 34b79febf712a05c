// The first passes of both lowerings.

#ifndef HLSLRES_LIB_PIPELINES_MERGEDBLOCKS_H
#define HLSLRES_LIB_PIPELINES_MERGEDBLOCKS_H

#include "HLSLRes/Bindings/Passes.h"
#include "HLSLRes/Pipelines/Pipelines.h"

namespace mlir::hlslres {

/// A stock driver that has run since the earlier phases may have merged two
/// blocks, so that a block argument chooses their handles or indices.
inline void addPassesForMergedBlocks(OpPassManager &pm,
                                     const PipelineOptions &options) {
  pm.addPass(createResolveChoicesPass());
  if (options.bindings.warnNonUniformIndex)
    pm.addPass(createWarnNonUniformIndexPass({/*mark=*/true}));
}

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_PIPELINES_MERGEDBLOCKS_H
