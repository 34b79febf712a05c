// mlir-lsp-server with the dialects of HLSLRes.

#include "HLSLRes/InitAll.h"
#include "HLSLRes/TransformOps/Extension.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Tools/mlir-lsp-server/MlirLspServerMain.h"

using namespace mlir;

int main(int argc, char **argv) {
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  hlslres::registerDialects(registry);
  hlslres::registerTransformOps(registry);
  return failed(MlirLspServerMain(argc, argv, registry));
}
