// Computes what is known while compiling.

#ifndef HLSLRES_LIB_FRONTEND_SEMA_EXPRESSIONS_FOLDING_H
#define HLSLRES_LIB_FRONTEND_SEMA_EXPRESSIONS_FOLDING_H

#include "Frontend/AST/Tree.h"

namespace mlir::hlslres::frontend {

/// Sets the constants of `expr`, if those of its operands give them.
void fold(Expr &expr, Arena &arena);

/// Gives a width to an expression of literals that is no constant, such as
/// `flag ? 1 : 2`. `wanted` is the scalar that it is about to become.
void settleLiterals(MutableArrayRef<Expr *> exprs, Scalar wanted,
                    TypeTable &types, Arena &arena);

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_SEMA_EXPRESSIONS_FOLDING_H
