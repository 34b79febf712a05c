// The types that literals get where they cannot be folded.

#ifndef HLSLRES_LIB_FRONTEND_SEMA_EXPRESSIONS_LITERALWIDTHS_H
#define HLSLRES_LIB_FRONTEND_SEMA_EXPRESSIONS_LITERALWIDTHS_H

#include "Frontend/AST/Tree.h"

namespace mlir::hlslres::frontend {

/// Gives a width to an expression of literals that is no constant, such as
/// `flag ? 1 : 2`. `wanted` is the scalar that it is about to become.
void settleLiterals(MutableArrayRef<Expr *> exprs, Scalar wanted,
                    TypeTable &types, Arena &arena);

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_SEMA_EXPRESSIONS_LITERALWIDTHS_H
