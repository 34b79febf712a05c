// Where control can go in a function's body.

#ifndef HLSLRES_LIB_FRONTEND_SEMA_FLOW_H
#define HLSLRES_LIB_FRONTEND_SEMA_FLOW_H

#include "Frontend/AST/Tree.h"

namespace mlir::hlslres::frontend {

/// Whether control may leave `statement` at its end. A constant condition and a
/// `switch` with a label for every enumerator are taken at their word.
bool mayReachEnd(const Stmt &statement);

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_SEMA_FLOW_H
