// Translates LLVM IR to hlslres, and lowered modules to their binaries.

#include "DXILTranslations.h"
#include "HLSLRes/InitAll.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Tools/mlir-translate/MlirTranslateMain.h"
#include "mlir/Tools/mlir-translate/Translation.h"

using namespace mlir;

int main(int argc, char **argv) {
  hlslres::registerDXILTranslations();
  return failed(mlirTranslateMain(argc, argv, "HLSLRes translator\n"));
}
