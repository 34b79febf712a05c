// The passes that take hlslres to SPIR-V.

#include "HLSLRes/Pipelines/Pipelines.h"

using namespace mlir;
using namespace mlir::hlslres;

void hlslres::buildSPIRVLoweringPipeline(OpPassManager &pm,
                                         const PipelineOptions &options) {}

void hlslres::buildSPIRVPipeline(OpPassManager &pm,
                                 const PipelineOptions &options) {
  buildResolvePipeline(pm, options);
  buildBindingPipeline(pm, BindingModel::Vulkan, options);
  buildSPIRVLoweringPipeline(pm, options);
}
