// Translates LLVM IR to hlslres, and lowered modules to their binaries.

#include "DXILTranslations.h"
#include "HLSLRes/Import/Import.h"
#include "HLSLRes/InitAll.h"
#include "SPIRVTranslations.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Tools/mlir-translate/MlirTranslateMain.h"
#include "mlir/Tools/mlir-translate/Translation.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

int main(int argc, char **argv) {
  llvm::cl::opt<std::string> entryPoint(
      "entry-point", llvm::cl::desc("Import only this entry point"));
  llvm::cl::opt<bool> optimize(
      "optimize", llvm::cl::desc("Simplify unoptimised IR while importing it"),
      llvm::cl::init(true));
  TranslateToMLIRRegistration importer(
      "import-hlsl-llvm", "Translate the LLVM IR of an HLSL shader to hlslres",
      [&](llvm::SourceMgr &sources, MLIRContext *context) {
        return hlslres::importLLVMIR(
            *sources.getMemoryBuffer(sources.getMainFileID()), context,
            {entryPoint, optimize});
      });
  hlslres::registerDXILTranslations();
  hlslres::registerSPIRVTranslations();
  return failed(mlirTranslateMain(argc, argv, "HLSLRes translator\n"));
}
