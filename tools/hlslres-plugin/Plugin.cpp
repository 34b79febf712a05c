// Brings the dialects and passes of HLSLRes into a stock mlir-opt.

#include "HLSLRes/InitAll.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include <mutex>

using namespace mlir;

// Either flag for loading a plugin brings the passes, and giving both must do
// no harm.
static void registerPassesOnce() {
  static std::once_flag once;
  std::call_once(once, hlslres::registerPasses);
}

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "HLSLRes", HLSLRES_VERSION,
          [](DialectRegistry *registry) {
            hlslres::registerDialects(*registry);
            hlslres::registerPatternSets(*registry);
            registerPassesOnce();
          }};
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "HLSLRes", HLSLRES_VERSION,
          registerPassesOnce};
}
