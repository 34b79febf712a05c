// Turns scf into cf, which the conversion of gpu kernels needs too.

#ifndef HLSLRES_LIB_TRANSFORMS_LEGALIZE_LOWERSCF_H
#define HLSLRES_LIB_TRANSFORMS_LEGALIZE_LOWERSCF_H

#include "mlir/IR/Operation.h"

namespace mlir::hlslres {

/// Lowers every scf operation inside `root`. The cf dialect must be loaded.
LogicalResult lowerSCF(Operation *root);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_TRANSFORMS_LEGALIZE_LOWERSCF_H
