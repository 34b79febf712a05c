// The phase that both targets share.

#include "HLSLRes/Pipelines/Pipelines.h"

using namespace mlir;
using namespace mlir::hlslres;

void hlslres::buildResolvePipeline(OpPassManager &pm,
                                   const PipelineOptions &options) {
  pm.addPass(createSetProfilePass(options.profile));
}
