// Writes preprocessed tokens as text that compiles to the same shader.

#include "TokenPrinter.h"

#include "Files.h"
#include "clang/Lex/Preprocessor.h"

namespace mlir::hlslres::frontend {

TokenPrinter::TokenPrinter(clang::Preprocessor &preprocessor, std::string &text)
    : preprocessor(preprocessor), concatenation(preprocessor), text(text) {
  beforeLast.startToken();
  last.startToken();
}

void TokenPrinter::endLine() {
  if (text.empty() || text.back() == '\n')
    return;
  text += '\n';
  ++line;
}

bool TokenPrinter::moveTo(clang::SourceLocation place) {
  constexpr unsigned maxEmptyLines = 8;
  clang::PresumedLoc to = preprocessor.getSourceManager().getPresumedLoc(place);
  if (to.isInvalid())
    return false;
  if (to.getFilename() == file && to.getLine() - line <= maxEmptyLines) {
    text.append(to.getLine() - line, '\n');
  } else {
    endLine();
    file = to.getFilename();
    text += "#line " + std::to_string(to.getLine()) + " \"" +
            clang::Lexer::Stringify(file) + "\"\n";
  }
  line = to.getLine();
  return text.back() == '\n';
}

void TokenPrinter::print(const clang::Token &token) {
  if (token.is(clang::tok::eof))
    return endLine();
  if (moveTo(token.getLocation())) {
    constexpr unsigned maxIndent = 80;
    unsigned column = preprocessor.getSourceManager().getExpansionColumnNumber(
        token.getLocation());
    text.append(std::clamp(column, 1U, maxIndent) - 1, ' ');
  } else if (token.hasLeadingSpace() || token.isAtStartOfLine() ||
             concatenation.AvoidConcat(beforeLast, last, token)) {
    text += ' ';
  }
  text += splitInfinities(preprocessor.getSpelling(token));
  beforeLast = std::exchange(last, token);
}

void TokenPrinter::printPragma(clang::SourceLocation place,
                               ArrayRef<std::string> words) {
  moveTo(place);
  endLine();
  text += "#pragma " + llvm::join(words, " ");
  endLine();
}

} // namespace mlir::hlslres::frontend
