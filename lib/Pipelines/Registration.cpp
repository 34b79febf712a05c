// Registers the passes and their labelled patterns.

#include "HLSLRes/InitAll.h"

#include "HLSLRes/Bindings/Passes.h"
#include "HLSLRes/Conversion/GPUToHLSLRes/Passes.h"
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h"
#include "HLSLRes/Conversion/HLSLResToSPIRV/Passes.h"
#include "HLSLRes/Transforms/Passes.h"
#include "TextualPipelines.h"

using namespace mlir;

void hlslres::registerPatternSets(DialectRegistry &registry) {
  registerTransformPatternSets(registry);
  registerBindingsPatternSets(registry);
  registerGPUToHLSLResPatternSets(registry);
  registerDXILPatternSets(registry);
  registerSPIRVPatternSets(registry);
}

void hlslres::registerPasses() {
  registerTransformPasses();
  registerBindingsPasses();
  registerGPUToHLSLResPasses();
  registerDXILPasses();
  registerHLSLResToSPIRVPasses();
  registerTextualPipelines();
}
