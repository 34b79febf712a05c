// Prints a binary of either target as assembly.

#include "Driver/Job.h"
#include "Support/Platform.h"

#include <spirv-tools/libspirv.hpp>

using namespace mlir;
using namespace mlir::hlslres;

static llvm::Expected<std::string> disassembleSPIRV(StringRef binary) {
  std::vector<uint32_t> words(binary.size() / sizeof(uint32_t));
  std::memcpy(words.data(), binary.data(), words.size() * sizeof(uint32_t));
  std::string text, fault = "it is damaged";
  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_6);
  tools.SetMessageConsumer([&](auto, auto, auto &, const char *message) {
    fault = std::string("SPIRV-Tools ") + spvSoftwareVersionString() +
            " says: " + message;
  });
  if (!tools.Disassemble(words, &text,
                         SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES |
                             SPV_BINARY_TO_TEXT_OPTION_INDENT))
    return makeError(fault);
  return text;
}

static llvm::Expected<std::string> disassembleDXIL(StringRef binary) {
  llvm::Expected<ContainerParts> parts = ContainerParts::parse(binary);
  if (!parts)
    return parts.takeError();
  return platform::runIsolated(binary.size(),
                               [&]() -> llvm::Expected<std::string> {
                                 std::string text;
                                 llvm::raw_string_ostream stream(text);
                                 if (llvm::Error error = parts->print(stream))
                                   return error;
                                 return text;
                               });
}

LogicalResult Job::addDisassembly(StringRef binary, StringRef path) {
  llvm::Expected<std::string> text = binary.starts_with(spirvMagic)
                                         ? disassembleSPIRV(binary)
                                         : disassembleDXIL(binary);
  if (!text)
    return fail("cannot disassemble the binary: " + toString(text.takeError()));
  add(OutputKind::Listing, path, std::move(*text));
  return success();
}
