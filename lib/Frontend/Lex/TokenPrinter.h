// Writes preprocessed tokens as text that compiles to the same shader.

#ifndef HLSLRES_LIB_FRONTEND_LEX_TOKENPRINTER_H
#define HLSLRES_LIB_FRONTEND_LEX_TOKENPRINTER_H

#include "mlir/Support/LLVM.h"
#include "clang/Lex/Token.h"
#include "clang/Lex/TokenConcatenation.h"

namespace mlir::hlslres::frontend {

class TokenPrinter {
public:
  TokenPrinter(clang::Preprocessor &preprocessor, std::string &text);

  void print(const clang::Token &token);
  /// `words` follow `#pragma`.
  void printPragma(clang::SourceLocation place, ArrayRef<std::string> words);

private:
  void endLine();
  /// Returns whether that has started a line.
  bool moveTo(clang::SourceLocation place);

  clang::Preprocessor &preprocessor;
  clang::TokenConcatenation concatenation;
  std::string &text;
  /// Where the end of `text` is in the source.
  StringRef file;
  unsigned line = 0;
  clang::Token beforeLast, last;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LEX_TOKENPRINTER_H
