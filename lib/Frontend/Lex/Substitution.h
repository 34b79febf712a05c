// Bounds what clang copies when it puts arguments into a macro.

#ifndef HLSLRES_LIB_FRONTEND_LEX_SUBSTITUTION_H
#define HLSLRES_LIB_FRONTEND_LEX_SUBSTITUTION_H

#include <cstdint>

namespace clang {
class MacroArgs;
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace mlir::hlslres::frontend {

/// A long token counts once more for each so many bytes.
constexpr unsigned bytesPerUnit = 16;
constexpr unsigned getWork(unsigned tokenLength) {
  return 1 + tokenLength / bytesPerUnit;
}

/// How many tokens' worth of its arguments this use of `macro` copies. The
/// count ends soon after `limit`.
uint64_t measureSubstitution(clang::Preprocessor &preprocessor,
                             const clang::MacroInfo &macro,
                             clang::MacroArgs &arguments, uint64_t limit);

void emptyArguments(clang::MacroArgs &arguments);

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LEX_SUBSTITUTION_H
