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

static llvm::Error printBitcode(StringRef bitcode, raw_ostream &os) {
  llvm::LLVMContext context;
  llvm::Expected<std::unique_ptr<llvm::Module>> parsed =
      llvm::parseBitcodeFile(llvm::MemoryBufferRef(bitcode, ""), context,
                             llvm::ParserCallbacks(relaxDataLayout));
  if (!parsed)
    return parsed.takeError();
  (*parsed)->print(os, /*AAW=*/nullptr);
  return llvm::Error::success();
}

LogicalResult hlslres::printDXILAsLLVMIR(ModuleOp module, raw_ostream &os) {
  typed::Program program;
  if (failed(dxil::translateModule(module, program)))
    return failure();
  SmallVector<char, 0> bitcode;
  typed::writeBitcode(program, bitcode);
  if (llvm::Error error =
          printBitcode(llvm::toStringRef(ArrayRef(bitcode)), os))
    return emitError(module.getLoc()) << "LLVM cannot read the DXIL back: "
                                      << llvm::toString(std::move(error));
  return success();
}

llvm::Error hlslres::ContainerParts::print(raw_ostream &os) const {
  for (const auto &[name, bytes] : parts) {
    os << "; part ";
    llvm::printEscapedString(name, os);
    os << ", " << bytes.size() << " bytes\n";
  }
  if (const std::string *hash = find(part_names::hash))
    os << "; shader hash: "
       << llvm::toHex(StringRef(*hash).take_back(16), /*LowerCase=*/true)
       << '\n';
  const std::string *program = find(part_names::debugProgram);
  if (!program)
    program = find(part_names::program);
  return program ? printBitcode(StringRef(*program).substr(
                                    sizeof(llvm::dxbc::ProgramHeader)),
                                os)
                 : llvm::Error::success();
}
