// mlir-reduce with the dialects and passes of HLSLRes.

#include "HLSLRes/InitAll.h"
#include "HLSLRes/Reducer/Passes.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-reduce/MlirReduceMain.h"

using namespace mlir;

int main(int argc, char **argv) {
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerAllPasses();
  hlslres::registerDialects(registry);
  hlslres::registerPatternSets(registry);
  hlslres::registerPasses();
  hlslres::registerShrinkingPasses();
  MLIRContext context(registry);
  return failed(mlirReduceMain(argc, argv, context));
}
