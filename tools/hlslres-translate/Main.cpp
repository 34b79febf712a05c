// Translates HLSL and LLVM IR to hlslres, and lowered modules to their
// binaries.

#include "DXILTranslations.h"
#include "HLSLRes/Import/Import.h"
#include "HLSLRes/InitAll.h"
#include "HLSLTranslation.h"
#include "SPIRVTranslations.h"
#include "Support/OutputFiles.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Tools/mlir-translate/MlirTranslateMain.h"
#include "mlir/Tools/mlir-translate/Translation.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

/// Upstream's main function keeps its options to itself, and opens the output
/// right after parsing them. So an option that comes first hooks `-o`.
static int translate(int argc, char **argv) {
  using PathOption = llvm::cl::opt<std::string>;
  hlslres::StagedOutput staged;
  const PathOption *input = nullptr;
  llvm::cl::opt<bool> stageOutput(
      "stage-output", llvm::cl::ReallyHidden,
      llvm::cl::callback([&](const bool &) {
        llvm::cl::SubCommand &all = llvm::cl::SubCommand::getTopLevel();
        auto &output = *static_cast<PathOption *>(all.OptionsMap.lookup("o"));
        output.setCallback([&](const std::string &path) {
          output.setValue(staged.stage(path));
        });
        input = static_cast<PathOption *>(all.PositionalOpts.front());
      }));
  std::string first = "--stage-output";
  std::vector<char *> arguments(argv, argv + argc);
  arguments.insert(arguments.begin() + 1, first.data());
  if (failed(mlirTranslateMain(arguments.size(), arguments.data(),
                               "HLSLRes translator\n")))
    return 1;
  llvm::ExitOnError("hlslres-translate: error: ")(
      staged.commit(input->getValue()));
  return 0;
}

int main(int argc, char **argv) {
  llvm::cl::opt<std::string> entryPoint(
      "entry-point", llvm::cl::desc("Import only this entry point"));
  llvm::cl::opt<std::string> triple(
      "mtriple", llvm::cl::desc("Stands for the target triple of LLVM IR"));
  TranslateToMLIRRegistration importer(
      "import-hlsl-llvm", "Translate the LLVM IR of an HLSL shader to hlslres",
      [&](llvm::SourceMgr &sources, MLIRContext *context) {
        return hlslres::importLLVMIR(
            *sources.getMemoryBuffer(sources.getMainFileID()), context,
            {entryPoint, triple});
      });
  hlslres::registerHLSLTranslation(entryPoint);
  hlslres::registerDXILTranslations();
  hlslres::registerSPIRVTranslations();
  return translate(argc, argv);
}
