// The mark on a resource that stands for a kernel's argument.

#ifndef HLSLRES_DIALECT_HLSLRES_KERNELARGUMENT_H
#define HLSLRES_DIALECT_HLSLRES_KERNELARGUMENT_H

#include "llvm/ADT/StringRef.h"

namespace mlir::hlslres {

/// Holds the name of an entry point's function. While the module has that entry
/// point, the resource keeps its place among the bindings, even if unused.
inline constexpr llvm::StringLiteral argumentOfAttrName = "hlslres.argument_of";

} // namespace mlir::hlslres

#endif // HLSLRES_DIALECT_HLSLRES_KERNELARGUMENT_H
