// The inliner, which the conversion of gpu kernels needs too.

#ifndef HLSLRES_LIB_TRANSFORMS_RESOLVE_INLINE_H
#define HLSLRES_LIB_TRANSFORMS_RESOLVE_INLINE_H

#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::hlslres {

/// Inlines every call into `root`, and returns their number. It reports
/// recursion, and a result of more than `maxOperations`.
FailureOr<uint64_t> inlineCalls(FunctionOpInterface root,
                                SymbolTableCollection &symbols,
                                uint64_t maxOperations);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_TRANSFORMS_RESOLVE_INLINE_H
