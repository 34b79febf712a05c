// Prepares text for a parser.

#include "Text.h"

#include "llvm/Support/ConvertUTF.h"

using namespace mlir;
using llvm::StringRef;

llvm::Expected<std::string> hlslres::decodeText(llvm::MemoryBufferRef buffer) {
  auto refuse = [&](StringRef reason) {
    return llvm::createStringError("'" + buffer.getBufferIdentifier() +
                                   "' is " + reason);
  };
  StringRef bytes = buffer.getBuffer();
  std::string text;
  if (llvm::hasUTF16ByteOrderMark({bytes.data(), bytes.size()})) {
    if (!llvm::convertUTF16ToUTF8String({bytes.data(), bytes.size()}, text))
      return refuse("damaged UTF-16");
  } else {
    bytes.consume_front("\xEF\xBB\xBF");
    text = bytes;
  }
  if (text.find('\0') != std::string::npos)
    return refuse("not text");
  return text;
}

std::optional<unsigned> hlslres::findDeepNesting(StringRef text, Syntax syntax,
                                                 unsigned limit) {
  bool isMLIR = syntax == Syntax::MLIR;
  unsigned depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    switch (text[at]) {
    case '"':
      for (++at; at < text.size() && text[at] != '"'; ++at)
        at += isMLIR && text[at] == '\\';
      break;
    case '/':
    case ';':
      if (text.substr(at).starts_with(isMLIR ? "//" : ";"))
        while (at < text.size() && text[at] != '\n' && text[at] != '\r')
          ++at;
      break;
    case '-':
      at += text.substr(at).starts_with("->");
      break;
    case '(':
    case '[':
    case '{':
    case '<':
      if (++depth > limit)
        return text.take_front(at).count('\n') + 1;
      break;
    case ')':
    case ']':
    case '}':
    case '>':
      depth -= depth != 0;
      break;
    default:
      break;
    }
  }
  return std::nullopt;
}
