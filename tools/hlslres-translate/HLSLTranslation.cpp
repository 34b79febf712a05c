// Registers --import-hlsl, with the flags of hlslres-compile that shape it.

#include "HLSLTranslation.h"

#include "HLSLRes/Driver/Driver.h"
#include "HLSLRes/Frontend/Frontend.h"
#include "mlir/Tools/mlir-translate/Translation.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/thread.h"

using namespace mlir;
using namespace mlir::hlslres;
namespace cl = llvm::cl;

void hlslres::registerHLSLTranslation(const std::string &entryPoint) {
  static cl::opt<std::string> profile("T", cl::init("cs_6_5"),
                                      cl::desc("The profile of HLSL"));
  static cl::opt<std::string> version("HV", cl::init("2021"),
                                      cl::desc("The version of HLSL"));
  static cl::list<std::string> macros("D", cl::Prefix,
                                      cl::desc("Define a macro"));
  static cl::list<std::string> folders("I", cl::Prefix,
                                       cl::desc("Add a folder for #include"));
  static cl::opt<bool> has16BitTypes("enable-16bit-types",
                                     cl::desc("Make half 16 bits wide"));
  static cl::opt<bool> forVulkan("spirv", cl::desc("Read HLSL for Vulkan"));

  TranslateToMLIRRegistration(
      "import-hlsl", "Translate HLSL to hlslres",
      [&](llvm::SourceMgr &sources,
          MLIRContext *context) -> OwningOpRef<Operation *> {
        FrontEndOptions options;
        if (failed(parseProfile(profile, options))) {
          emitError(UnknownLoc::get(context))
              << "unknown profile '" << profile << "'";
          return {};
        }
        if (failed(parseLanguageVersion(version, options))) {
          emitError(UnknownLoc::get(context))
              << "unknown version of HLSL '" << version << "'";
          return {};
        }
        if (!entryPoint.empty())
          options.entryPoint = entryPoint;
        options.macros = macros;
        options.includeFolders = folders;
        options.has16BitTypes = has16BitTypes;
        options.forVulkan = forVulkan;
        OwningOpRef<ModuleOp> module;
        llvm::thread(std::optional(DriverHost::stackSize), [&] {
          module = importHLSL(*sources.getMemoryBuffer(sources.getMainFileID()),
                              context, options);
        }).join();
        return module;
      });
  TranslateRegistration("print-hlsl-intrinsics",
                        "Write the reference page of HLSL's intrinsics",
                        [](const std::shared_ptr<llvm::SourceMgr> &,
                           raw_ostream &output, MLIRContext *) {
                          printIntrinsics(output);
                          return success();
                        });
}
