// The macros that a shader starts with, and those of old compilers.

#ifndef HLSLRES_LIB_FRONTEND_LEX_MACROS_H
#define HLSLRES_LIB_FRONTEND_LEX_MACROS_H

#include "HLSLRes/Frontend/Frontend.h"

namespace clang {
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

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LEX_MACROS_H
