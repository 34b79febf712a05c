// tally-compile dxil|spirv INPUT: writes the binary to standard output.

#include "HLSLRes/InitAll.h"
#include "HLSLRes/Pipelines/Pipelines.h"
#include "HLSLRes/Target/DXIL/Container.h"
#include "HLSLRes/Target/SPIRV/Serialize.h"
#include "Tally.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

static LogicalResult compile(ModuleOp module, bool forDXIL) {
  // HLSLRes decides what lives and where it is bound while tally.count is still
  // in the module.
  PassManager decide(module.getContext());
  hlslres::buildResolvePipeline(decide, {});
  hlslres::buildBindingPipeline(decide,
                                forDXIL ? hlslres::BindingModel::D3D12
                                        : hlslres::BindingModel::Vulkan,
                                {});
  PassManager lower(module.getContext());
  if (forDXIL)
    hlslres::buildDXILLoweringPipeline(lower, {});
  else
    hlslres::buildSPIRVLoweringPipeline(lower, {});
  if (failed(decide.run(module)) || failed(tally::lower(module)) ||
      failed(lower.run(module)))
    return failure();

  SmallVector<char> bytes;
  SmallVector<uint32_t> words;
  if (failed(forDXIL ? hlslres::writeDXILContainer(module, bytes)
                     : hlslres::serializeSPIRV(module, words)))
    return failure();
  llvm::outs().write(bytes.data(), bytes.size());
  llvm::outs().write(reinterpret_cast<const char *>(words.data()),
                     words.size_in_bytes());
  return success();
}

int main(int argc, char **argv) {
  StringRef target = argc == 3 ? argv[1] : "";
  if (target != "dxil" && target != "spirv") {
    llvm::errs() << "usage: tally-compile dxil|spirv INPUT > OUTPUT\n";
    return 1;
  }
  DialectRegistry registry;
  hlslres::registerDialects(registry);
  registry.insert<tally::TallyDialect>();
  MLIRContext context(registry);
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler printer(sources, &context);
  OwningOpRef<ModuleOp> module =
      parseSourceFile<ModuleOp>(argv[2], sources, &context);
  return !module || failed(compile(*module, target == "dxil"));
}
