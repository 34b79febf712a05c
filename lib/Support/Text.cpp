// Prepares text for a parser.

#include "Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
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
    return refuse("not text: it has a zero byte, as UTF-32 has, or UTF-16 "
                  "without a byte-order mark");
  return text;
}

namespace {
/// In MLIR, an alias is nested as deeply as what it stands for.
class AliasDepths {
public:
  unsigned reach(unsigned depth) {
    if (defined)
      *defined = std::max(*defined, depth);
    return depth;
  }

  /// `text` starts with an alias's definition or use. Returns the depth there.
  unsigned visit(StringRef text, unsigned depth) {
    StringRef name = text.take_front(1 + text.drop_front()
                                             .take_while([](char c) {
                                               return llvm::isAlnum(c) ||
                                                      c == '_' || c == '$' ||
                                                      c == '-';
                                             })
                                             .size());
    if (depth > 0 || !text.drop_front(name.size()).ltrim().starts_with("="))
      return reach(depth + depths.lookup(name));
    defined = &depths[name];
    return 0;
  }

  void endDefinition() { defined = nullptr; }

private:
  llvm::StringMap<unsigned> depths;
  /// Of the last definition.
  unsigned *defined = nullptr;
};
} // namespace

static bool startsOperation(StringRef line) {
  return line.starts_with("module") || line.starts_with("func.") ||
         line.starts_with("hlslres.");
}

std::optional<unsigned> hlslres::findDeepNesting(StringRef text, Syntax syntax,
                                                 unsigned limit) {
  bool isMLIR = syntax == Syntax::MLIR;
  unsigned depth = 0;
  AliasDepths aliases;
  auto getLine = [&](size_t at) { return text.take_front(at).count('\n') + 1; };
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
    case '\n':
      // Otherwise the last alias would take in the operations after it.
      if (depth == 0 && isMLIR && startsOperation(text.drop_front(at + 1)))
        aliases.endDefinition();
      break;
    case '-':
      at += text.substr(at).starts_with("->");
      break;
    case '(':
    case '[':
    case '{':
    case '<':
      if (aliases.reach(++depth) > limit)
        return getLine(at);
      break;
    case '!':
    case '#':
      if (isMLIR && aliases.visit(text.drop_front(at), depth) > limit)
        return getLine(at);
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
