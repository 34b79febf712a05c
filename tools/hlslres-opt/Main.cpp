// mlir-opt with the dialects and passes of HLSLRes.

#include "../Registration.h"
#include "HLSLRes/Offload/Passes.h"
#include "HLSLRes/TransformOps/Extension.h"
#include "HLSLRes/Transforms/Passes.h"
#include "Support/OutputFiles.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/ToolOutputFile.h"

using namespace mlir;

static LogicalResult optimize(StringRef input, StringRef output,
                              DialectRegistry &registry,
                              MlirOptMainConfig config) {
  config.setPassPipelineSetupFn([asked = config](PassManager &pm) {
    LogicalResult result = asked.setupPassPipeline(pm);
    hlslres::protectConvergence(pm);
    return result;
  });
  std::string error;
  auto source = openInputFile(input, &error);
  auto file = source ? openOutputFile(output, &error) : nullptr;
  if (!file) {
    llvm::errs() << error << "\n";
    return failure();
  }
  if (failed(MlirOptMain(file->os(), std::move(source), registry, config)))
    return failure();
  file->keep();
  return success();
}

int main(int argc, char **argv) {
  DialectRegistry registry;
  hlslres::registerWithUpstream(registry);
  hlslres::registerTransformOps(registry);
  hlslres::registerGPUTarget(registry);
  hlslres::registerOffloadPasses();
  hlslres::registerOffloadPipelines();

  llvm::cl::opt<bool> listPatterns(
      "hlslres-list-patterns",
      llvm::cl::desc("List the labels, each with its set and family"));
  auto [input, output] =
      registerAndParseCLIOptions(argc, argv, "HLSLRes optimizer\n", registry);
  if (listPatterns) {
    MLIRContext context(registry);
    hlslres::listPatterns(&context, llvm::outs());
    return 0;
  }
  auto config = MlirOptMainConfig::createFromCLOptions();
  if (config.shouldShowDialects() || config.shouldListPasses())
    return asMainReturnCode(MlirOptMain(argc, argv, input, "-", registry));
  llvm::InitLLVM crashHandlers(argc, argv);
  hlslres::StagedOutput staged;
  if (failed(optimize(input, staged.stage(output), registry, config)))
    return 1;
  llvm::ExitOnError("hlslres-opt: error: ")(staged.commit());
  return 0;
}
