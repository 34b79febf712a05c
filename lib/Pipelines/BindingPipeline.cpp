// The phase that assigns bindings.

#include "HLSLRes/Pipelines/Pipelines.h"

using namespace mlir;
using namespace mlir::hlslres;

void hlslres::buildBindingPipeline(OpPassManager &pm, BindingModel model,
                                   const PipelineOptions &options) {}
