// Protects convergence where it rests on operations of other dialects.

#ifndef HLSLRES_LIB_UTILS_FLOW_ANCHORS_H
#define HLSLRES_LIB_UTILS_FLOW_ANCHORS_H

#include "mlir/IR/Operation.h"

namespace mlir::hlslres {

/// Puts an `hlslres.anchor` before each call that leads to a convergent
/// operation, and at the head of each loop around a loop that holds one.
void addAnchors(Operation *root);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_FLOW_ANCHORS_H
