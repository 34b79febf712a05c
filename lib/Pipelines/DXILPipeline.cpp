// The passes that take hlslres to DXIL.

#include "HLSLRes/Pipelines/Pipelines.h"

using namespace mlir;
using namespace mlir::hlslres;

void hlslres::buildDXILLoweringPipeline(OpPassManager &pm,
                                        const PipelineOptions &options) {}

void hlslres::buildDXILPipeline(OpPassManager &pm,
                                const PipelineOptions &options) {
  buildResolvePipeline(pm, options);
  buildBindingPipeline(pm, BindingModel::D3D12, options);
  buildDXILLoweringPipeline(pm, options);
}
