// Prints the bitcode as today's LLVM reads it.

#include "HLSLRes/Target/DXIL/Container.h"

#include "Target/DXIL/Translate.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

using namespace mlir;

/// LLVM now insists that i8 is aligned to one byte.
static std::optional<std::string> relaxDataLayout(StringRef, StringRef layout) {
  auto [before, after] = layout.split("-i8:32");
  return after.empty() ? layout.str() : (before + "-i8:8" + after).str();
}

LogicalResult hlslres::printDXILAsLLVMIR(ModuleOp module, raw_ostream &os) {
  typed::Program program;
  FailureOr<dxil::Shader> shader = dxil::Shader::gather(module);
  if (failed(shader) || failed(dxil::translateProgram(*shader, program)))
    return failure();
  SmallVector<char, 0> bitcode;
  typed::writeBitcode(program, bitcode);
  llvm::LLVMContext context;
  llvm::Expected<std::unique_ptr<llvm::Module>> parsed = llvm::parseBitcodeFile(
      llvm::MemoryBufferRef(StringRef(bitcode.data(), bitcode.size()), ""),
      context, llvm::ParserCallbacks(relaxDataLayout));
  if (!parsed)
    return emitError(module.getLoc()) << "LLVM cannot read the DXIL back: "
                                      << llvm::toString(parsed.takeError());
  (*parsed)->print(os, /*AAW=*/nullptr);
  return success();
}
