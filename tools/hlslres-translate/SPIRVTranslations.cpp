// The translations that start from the spirv dialect.

#include "SPIRVTranslations.h"

#include "HLSLRes/InitAll.h"
#include "HLSLRes/Target/SPIRV/Serialize.h"
#include "mlir/Tools/mlir-translate/Translation.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/EndianStream.h"

using namespace mlir;

void hlslres::registerSPIRVTranslations() {
  static llvm::cl::opt<bool> sourceLines(
      "source-lines", llvm::cl::desc("Add OpLine to a SPIR-V binary"));
  TranslateFromMLIRRegistration registration(
      "spirv-to-binary", "Write a SPIR-V binary",
      [](ModuleOp module, raw_ostream &os) {
        SmallVector<uint32_t> words;
        if (failed(serializeSPIRV(module, words, {sourceLines})))
          return failure();
        llvm::support::endian::write_array<uint32_t>(os, words,
                                                     llvm::endianness::little);
        return success();
      },
      registerDialects);
}
