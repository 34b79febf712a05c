// What the tokens alone show of the expressions that clang misreads.

#ifndef HLSLRES_LIB_DRIVER_CLANG_MISREAD_TOKENSIGNS_H
#define HLSLRES_LIB_DRIVER_CLANG_MISREAD_TOKENSIGNS_H

#include "Support/Tokens.h"

namespace mlir::hlslres {

/// Names are not scoped, so a sign may be false.
struct TokenSigns {
  bool takesSize = false;
  bool hasMatrix = false;
  bool hasIntegerMatrix = false;
  /// As in `(float4x4)1`, or `(T)1` in a template.
  bool spreadsOverMatrix = false;
  /// As in `m[3].xyz`.
  bool swizzlesAtConstant = false;
  /// As in `m[i].xyz.zx`.
  bool swizzlesTwice = false;
  /// Clang folds it, so the IR has no trace of it.
  bool computesWithConstantBool = false;
};

TokenSigns findTokenSigns(llvm::hlslres::Tokens tokens);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_CLANG_MISREAD_TOKENSIGNS_H
