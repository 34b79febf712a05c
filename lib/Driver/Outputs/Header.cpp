// A binary as a C header, for -Fh.

#include "Header.h"

using namespace mlir;

/// With or without namespaces.
static bool isName(StringRef name) {
  return llvm::all_of(llvm::split(name, "::"), [](StringRef part) {
    return !part.empty() && !llvm::isDigit(part.front()) &&
           llvm::all_of(part, [](char letter) {
             return llvm::isAlnum(letter) || letter == '_' ||
                    !llvm::isASCII(letter);
           });
  });
}

llvm::Expected<std::string> hlslres::printHeader(StringRef binary,
                                                 StringRef variable) {
  if (!isName(variable))
    return makeError("'" + variable +
                     "' is no name for a header's variable; give one with -Vn");
  constexpr size_t bytesPerLine = 12;
  std::string text = ("const unsigned char " + variable + "[] = {").str();
  for (auto [index, byte] : llvm::enumerate(binary.bytes())) {
    text += index == 0 ? "\n  0x" : index % bytesPerLine ? ", 0x" : ",\n  0x";
    text += llvm::hexdigit(byte >> 4, /*LowerCase=*/true);
    text += llvm::hexdigit(byte & 15, /*LowerCase=*/true);
  }
  return text + "\n};\n";
}
