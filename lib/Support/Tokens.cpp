// Splits preprocessed HLSL into tokens.

#include "Tokens.h"

namespace llvm::hlslres {

static bool isNameCharacter(char c) {
  return isAlnum(c) || c == '_' || c & 0x80;
}

static size_t measureLiteral(StringRef text) {
  size_t size = 1;
  while (size < text.size() && text[size] != text[0] && text[size] != '\n')
    size += text[size] == '\\' ? 2 : 1;
  return std::min(size + 1, text.size());
}

/// Undoes the escapes that clang writes in a line marker's file name.
static std::string unescape(StringRef text) {
  std::string result;
  while (!text.empty()) {
    unsigned code = 0;
    bool isEscaped = text.consume_front("\\") && !text.empty();
    bool isOctal = isEscaped && !text.take_front(3).getAsInteger(8, code);
    result += isOctal || text.empty() ? char(code) : text[0];
    text = text.substr(isOctal ? 3 : 1);
  }
  return result;
}

std::vector<Token> tokenize(StringRef text, std::deque<std::string> &files) {
  std::vector<Token> tokens;
  SourcePosition at{"", 1, 1};
  bool packsRows = false;
  while (!text.empty()) {
    size_t size = 1;
    bool isToken = !isSpace(text[0]);
    if (text[0] == '#' || text.starts_with("//")) {
      size = std::min(text.find('\n'), text.size());
      isToken = false;
      StringRef marker = text.slice(1, size).ltrim();
      if (text[0] == '#' && marker.starts_with("pragma") &&
          marker.contains("pack_matrix"))
        packsRows = marker.contains("row_major");
      unsigned line = 0;
      if (!marker.consumeInteger(10, line) && marker.consume_front(" \"")) {
        at.file = files.emplace_back(unescape(marker.rsplit('"').first));
        at.line = line - 1;
      }
    } else if (text.starts_with("/*")) {
      size = std::min(text.find("*/", 2), text.size() - 2) + 2;
      isToken = false;
    } else if (text[0] == '"' || text[0] == '\'') {
      size = measureLiteral(text);
    } else if (isNameCharacter(text[0])) {
      size = text.take_while(isNameCharacter).size();
    } else if (text.starts_with("::")) {
      size = 2;
    }
    StringRef piece = text.take_front(size);
    if (isToken)
      tokens.push_back({piece, at, packsRows});
    size_t newline = piece.rfind('\n');
    at.line += piece.count('\n');
    at.column = newline == StringRef::npos ? at.column + size : size - newline;
    text = text.drop_front(size);
  }
  return tokens;
}

static bool opens(const Token &token) {
  return StringRef("([{").contains(token.text[0]);
}
static bool closes(const Token &token) {
  return StringRef(")]}").contains(token.text[0]);
}

bool startsWith(Tokens tokens, StringRef text) {
  return !tokens.empty() && tokens[0].text == text;
}

bool consume(Tokens &tokens, StringRef text) {
  bool found = startsWith(tokens, text);
  tokens = tokens.drop_front(found);
  return found;
}

Tokens takeGroup(Tokens &tokens) {
  size_t size = 0;
  for (int depth = 0; size < tokens.size() && (size == 0 || depth > 0); ++size)
    depth += opens(tokens[size]) - closes(tokens[size]);
  Tokens inside = size >= 2 ? tokens.slice(1, size - 2) : Tokens();
  tokens = tokens.drop_front(size);
  return inside;
}

Tokens takeUntil(Tokens &tokens, StringRef stops) {
  Tokens all = tokens;
  while (!tokens.empty() &&
         (tokens[0].text.size() > 1 || !stops.contains(tokens[0].text[0])))
    (void)takeGroup(tokens);
  return all.drop_back(tokens.size());
}

Tokens takeTemplateArguments(Tokens &tokens) {
  Tokens all = tokens;
  for (int depth = 0;
       !tokens.empty() && (depth > 0 || tokens.size() == all.size());
       (void)takeGroup(tokens))
    depth += startsWith(tokens, "<") - startsWith(tokens, ">");
  return all.drop_back(tokens.size());
}

} // namespace llvm::hlslres
