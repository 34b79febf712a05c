// Changes types in place, where no operation needs to change with them.

#ifndef HLSLRES_LIB_UTILS_REPLACETYPES_H
#define HLSLRES_LIB_UTILS_REPLACETYPES_H

#include "mlir/IR/Operation.h"

namespace mlir::hlslres {

/// Converts every type under `root`, at any depth, and erases the unrealized
/// casts that then change nothing. `convertAttribute` sees an attribute before
/// its types change.
void replaceTypes(Operation *root, function_ref<Type(Type)> convert,
                  function_ref<Attribute(Attribute)> convertAttribute = {});

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_REPLACETYPES_H
