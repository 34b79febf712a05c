// Local arrays that only ever hold constants.

#ifndef HLSLRES_LIB_UTILS_CONSTANTTABLES_H
#define HLSLRES_LIB_UTILS_CONSTANTTABLES_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::hlslres {

/// Turns each such variable into a static with an initial value. A driver keeps
/// an indexed local array in slow memory, and fills it for each thread. Returns
/// how many there were.
unsigned hoistConstantTables(ModuleOp module);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_CONSTANTTABLES_H
