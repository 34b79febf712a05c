// mlir-opt with the dialects and passes of HLSLRes.

#include "HLSLRes/InitAll.h"
#include "HLSLRes/Transforms/Passes.h"
#include "Support/OutputFiles.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CommandLine.h"

using namespace mlir;

int main(int argc, char **argv) {
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerAllPasses();
  hlslres::registerDialects(registry);
  hlslres::registerPatternSets(registry);
  hlslres::registerPasses();

  llvm::cl::opt<bool> listPatterns(
      "hlslres-list-patterns",
      llvm::cl::desc("List the labelled patterns, each with its set"));
  auto [input, output] =
      registerAndParseCLIOptions(argc, argv, "HLSLRes optimizer\n", registry);
  if (listPatterns) {
    MLIRContext context(registry);
    hlslres::listPatterns(&context, llvm::outs());
    return 0;
  }
  hlslres::StagedOutput staged;
  if (failed(MlirOptMain(argc, argv, input, staged.stage(output), registry)))
    return 1;
  llvm::ExitOnError("hlslres-opt: error: ")(staged.commit());
  return 0;
}
