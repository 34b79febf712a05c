// The passes that take hlslres to DXIL.

#include "HLSLRes/Pipelines/Pipelines.h"

#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h"
#include "MergedBlocks.h"

using namespace mlir;
using namespace mlir::hlslres;

void hlslres::buildDXILLoweringPipeline(OpPassManager &pm,
                                        const PipelineOptions &options) {
  addPassesForMergedBlocks(pm, options);
  pm.addPass(createExpandWaveMatricesPass());
  pm.addPass(createNumberWavesPass());
  pm.addPass(createExpandMathPass());
  pm.addPass(createScalarizePass());
  pm.addPass(createWidenIntegersPass());
  pm.addPass(createDXILExpandMathPass());
  pm.addPass(createDXILFlattenVariablesPass());
  // Lanes are variables of their own by now.
  if (options.optimize)
    pm.addPass(createForwardLoadsPass());
  // Folding can make a loop endless or an operand undefined, so it goes first.
  pm.addPass(createSimplifyPass());
  pm.addPass(createDXILHoistConstantArraysPass());
  pm.addPass(createDXILRemoveUnreachablePass());
  pm.addPass(createDXILMakeLoopsReduciblePass());
  pm.addPass(createDXILRemoveUndefPass());
  pm.addPass(createDXILKeepWavesInLoopsPass());
  pm.addPass(createConvertHLSLResToDXILPass());
  // Drops unused lanes, and shares the rows of constant buffers.
  pm.addPass(createSimplifyPass());
  pm.addPass(createDXILMergeBufferAccessesPass());
  pm.addPass(createDXILJoinBackEdgesPass());
  // These describe the final code.
  pm.addPass(createDXILMarkSignatureUsagePass());
  pm.addPass(createDXILVerifyProfilePass());
  pm.addPass(createDXILSetShaderFlagsPass());
}

void hlslres::buildDXILPipeline(OpPassManager &pm,
                                const PipelineOptions &options) {
  buildResolvePipeline(pm, options);
  buildBindingPipeline(pm, BindingModel::D3D12, options);
  buildDXILLoweringPipeline(pm, options);
}
