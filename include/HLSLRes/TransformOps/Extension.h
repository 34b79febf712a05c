// Brings the pattern sets into the transform dialect.

#ifndef HLSLRES_TRANSFORMOPS_EXTENSION_H
#define HLSLRES_TRANSFORMOPS_EXTENSION_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::hlslres {

/// Adds `transform.apply_patterns.hlslres.*`. Those that take a module also
/// need `registerPatternSets`.
void registerTransformOps(DialectRegistry &registry);

} // namespace mlir::hlslres

#endif // HLSLRES_TRANSFORMOPS_EXTENSION_H
