// The macros that a shader starts with, those of old compilers, and their cost.

#ifndef HLSLRES_LIB_FRONTEND_LEX_MACROS_H
#define HLSLRES_LIB_FRONTEND_LEX_MACROS_H

#include "HLSLRes/Frontend/Frontend.h"

namespace clang {
class MacroArgs;
class MacroInfo;
class Preprocessor;
class Token;
} // namespace clang

namespace mlir::hlslres::frontend {

/// The `#define` lines of DXC's predefined macros, and of `-D`.
std::string getPredefinedMacros(const FrontEndOptions &options);

/// If the macro pastes, makes it pass its arguments to a twin that does, so
/// that they are expanded first.
void expandBeforePasting(clang::Preprocessor &preprocessor,
                         const clang::Token &name,
                         const clang::MacroInfo &macro);

/// A long token counts once more for each so many bytes.
constexpr unsigned bytesPerUnit = 16;

/// How many tokens' worth of its arguments this use of `macro` copies. The
/// count ends soon after `limit`.
uint64_t measureSubstitution(clang::Preprocessor &preprocessor,
                             const clang::MacroInfo &macro,
                             clang::MacroArgs &arguments, uint64_t limit);

void emptyArguments(clang::MacroArgs &arguments);

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LEX_MACROS_H
