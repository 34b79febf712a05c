// mlir-reduce with the dialects and passes of HLSLRes.

#include "../Registration.h"
#include "HLSLRes/Reducer/Passes.h"
#include "mlir/Tools/mlir-reduce/MlirReduceMain.h"

using namespace mlir;

int main(int argc, char **argv) {
  DialectRegistry registry;
  hlslres::registerWithUpstream(registry);
  hlslres::registerShrinkingPasses();
  MLIRContext context(registry);
  return failed(mlirReduceMain(argc, argv, context));
}
