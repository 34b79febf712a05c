// Which uses of pointers need a capability, and which no capability allows.

#ifndef HLSLRES_LIB_DIALECT_SPIRVEXT_VARIABLEPOINTERS_H
#define HLSLRES_LIB_DIALECT_SPIRVEXT_VARIABLEPOINTERS_H

#include "Capabilities.h"

namespace mlir::hlslres::spirv_ext {

/// For a variable whose type is or contains a pointer to `storage`.
void needPointerInVariable(NeedCollector &needs, spirv::StorageClass storage,
                           Operation *variable);

/// For the pointers that `op` selects, merges, passes, returns or measures.
void needPointerUses(NeedCollector &needs, Operation *op);

} // namespace mlir::hlslres::spirv_ext

#endif // HLSLRES_LIB_DIALECT_SPIRVEXT_VARIABLEPOINTERS_H
