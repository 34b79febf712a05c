// The passes that take hlslres to SPIR-V.

#include "HLSLRes/Pipelines/Pipelines.h"

#include "HLSLRes/Conversion/HLSLResToSPIRV/Passes.h"
#include "MergedBlocks.h"

using namespace mlir;
using namespace mlir::hlslres;

void hlslres::buildSPIRVLoweringPipeline(OpPassManager &pm,
                                         const PipelineOptions &options) {
  const SPIRVOptions &spirv = options.spirv;
  auto extensions = llvm::to_vector(spirv.extensions);
  if (options.optimize)
    pm.addPass(
        createUnrollLoopsPass({/*freeArrays=*/false, /*aroundBarriers=*/true}));
  addPassesForMergedBlocks(pm, options);
  pm.addPass(createSPIRVFitWaveMatricesPass({extensions}));
  pm.addPass(createExpandMathPass());
  pm.addPass(createScalarizePass({/*keepShortVectors=*/true}));
  if (options.optimize)
    pm.addPass(createNarrowLoadsPass());
  pm.addPass(createWidenIntegersPass());
  pm.addPass(createConvertHLSLResToSPIRVPass(
      {spirv.layout, spirv.useUnknownImageFormat,
       options.bindings.flattenArrays, extensions, spirv.reflect,
       spirv.preserveInterface}));
  // The flat graph shows more repeated values than nested regions do.
  pm.addPass(createSPIRVSimplifyPass());
  pm.addPass(createSPIRVStructurizePass());
  pm.addPass(createSPIRVUseBufferBlocksPass());
  pm.addPass(createSPIRVUseVulkanMemoryModelPass({spirv.useVulkanMemoryModel}));
  pm.addPass(createSPIRVInferRequirementsPass(
      {/*vulkan=*/"", extensions, /*explain=*/options.remarks}));
}

void hlslres::buildSPIRVPipeline(OpPassManager &pm,
                                 const PipelineOptions &options) {
  buildResolvePipeline(pm, options);
  buildBindingPipeline(pm, BindingModel::Vulkan, options);
  buildSPIRVLoweringPipeline(pm, options);
}
