// Computes what is known while compiling.

#ifndef HLSLRES_LIB_FRONTEND_SEMA_EXPRESSIONS_FOLDING_H
#define HLSLRES_LIB_FRONTEND_SEMA_EXPRESSIONS_FOLDING_H

#include "Frontend/AST/Tree.h"

namespace mlir::hlslres::frontend {

/// Sets the constants of `expr`, if those of its operands give them.
void fold(Expr &expr, Arena &arena);

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_SEMA_EXPRESSIONS_FOLDING_H
