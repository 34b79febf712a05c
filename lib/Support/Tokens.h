// Tokens of preprocessed HLSL, and ways to step over them.

#ifndef HLSLRES_LIB_SUPPORT_TOKENS_H
#define HLSLRES_LIB_SUPPORT_TOKENS_H

#include "llvm/ADT/StringExtras.h"

#include <deque>
#include <vector>

namespace llvm::hlslres {

/// Clang's own limit on their nesting.
constexpr unsigned maxBrackets = 256;

/// Line 0 means that the place is unknown.
struct SourcePosition {
  StringRef file;
  unsigned line = 0;
  unsigned column = 0;
};

struct Token {
  StringRef text;
  SourcePosition position;
  /// Whether `#pragma pack_matrix(row_major)` holds here.
  bool packsRows;

  bool isName() const { return isAlpha(text[0]) || text[0] == '_'; }
};
using Tokens = ArrayRef<Token>;

/// `files` keeps the names that line markers give. Every operator but `::` is
/// split into single characters.
std::vector<Token> tokenize(StringRef text, std::deque<std::string> &files);

bool startsWith(Tokens tokens, StringRef text);
bool consume(Tokens &tokens, StringRef text);

/// Removes one token, or one bracket with all it holds; returns what it held.
Tokens takeGroup(Tokens &tokens);

/// Removes the tokens before the first of `stops` outside any bracket.
Tokens takeUntil(Tokens &tokens, StringRef stops);

/// Removes `<` and all up to its `>`.
Tokens takeTemplateArguments(Tokens &tokens);

} // namespace llvm::hlslres

#endif // HLSLRES_LIB_SUPPORT_TOKENS_H
