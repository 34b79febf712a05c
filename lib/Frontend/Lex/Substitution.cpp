// Bounds what clang copies when it puts arguments into a macro.

#include "Substitution.h"

#include "clang/Lex/MacroArgs.h"
#include "clang/Lex/MacroInfo.h"
#include "clang/Lex/Preprocessor.h"

namespace mlir::hlslres::frontend {

// The arguments are expanded in clang's own order, and clang keeps the results.
uint64_t measureSubstitution(clang::Preprocessor &preprocessor,
                             const clang::MacroInfo &macro,
                             clang::MacroArgs &arguments, uint64_t limit) {
  llvm::ArrayRef<clang::Token> body = macro.tokens();
  auto isAt = [&](size_t index, clang::tok::TokenKind kind) {
    return index < body.size() && body[index].is(kind);
  };
  uint64_t total = 0;
  for (auto [index, token] : llvm::enumerate(body)) {
    const clang::IdentifierInfo *name = token.getIdentifierInfo();
    int parameter = name ? macro.getParameterNum(name) : -1;
    if (parameter < 0 || total > limit)
      continue;
    const clang::Token *written = arguments.getUnexpArgument(parameter);
    if (isAt(index - 1, clang::tok::hash) ||
        isAt(index - 1, clang::tok::hashat))
      total += clang::MacroArgs::getArgLength(written) / bytesPerUnit;
    else if (isAt(index - 1, clang::tok::hashhash) ||
             isAt(index + 1, clang::tok::hashhash) ||
             !arguments.ArgNeedsPreexpansion(written, preprocessor))
      total += clang::MacroArgs::getArgLength(written);
    else
      total += arguments.getPreExpArgument(parameter, preprocessor).size() - 1;
  }
  return total;
}

// They lie in one array, where an end of file closes each.
void emptyArguments(clang::MacroArgs &arguments) {
  for (unsigned index : llvm::seq(arguments.getNumMacroArguments()))
    const_cast<clang::Token *>(arguments.getUnexpArgument(index))
        ->setKind(clang::tok::eof);
}

} // namespace mlir::hlslres::frontend
