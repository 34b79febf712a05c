// Brings the dialects and passes of HLSLRes into a stock mlir-opt.

#include "HLSLRes/InitAll.h"
#include "HLSLRes/Offload/Passes.h"
#include "HLSLRes/TransformOps/Extension.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include <mutex>

using namespace mlir;

// Either flag for loading a plugin brings the passes, and giving both must do
// no harm.
static void registerPassesOnce() {
  static std::once_flag once;
  std::call_once(once, [] {
    hlslres::registerPasses();
    hlslres::registerOffloadPasses();
    hlslres::registerOffloadPipelines();
  });
}

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "HLSLRes", HLSLRES_VERSION,
          [](DialectRegistry *registry) {
            hlslres::registerDialects(*registry);
            hlslres::registerGPUTarget(*registry);
            hlslres::registerPatternSets(*registry);
            hlslres::registerTransformOps(*registry);
            registerPassesOnce();
          }};
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "HLSLRes", HLSLRES_VERSION,
          registerPassesOnce};
}
