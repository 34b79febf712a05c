// Translates LLVM IR to hlslres, and lowered modules to their binaries.

#include "HLSLRes/InitAll.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Tools/mlir-translate/MlirTranslateMain.h"
#include "mlir/Tools/mlir-translate/Translation.h"

using namespace mlir;

int main(int argc, char **argv) {
  return failed(mlirTranslateMain(argc, argv, "HLSLRes translator\n"));
}
