#include "LiteralWidths.h"

namespace mlir::hlslres::frontend {

/// Visits what has the literal type of `expr` and makes its value.
static void visitLiterals(Expr &expr, function_ref<void(Expr &)> visit) {
  if (!expr.isConstant())
    for (Expr *operand : expr.operands)
      if (operand->type->hasLiterals() &&
          operand->type->scalar == expr.type->scalar)
        visitLiterals(*operand, visit);
  visit(expr);
}

static Scalar chooseInteger(ArrayRef<Expr *> exprs, Scalar wanted) {
  int64_t least = 0, most = 0;
  for (Expr *expr : exprs)
    visitLiterals(*expr, [&](Expr &part) {
      for (Constant value : part.constants) {
        least = std::min(least, value.getInteger());
        most = std::max(most, value.getInteger());
      }
    });
  bool isWord = isInteger(wanted) && getBits(wanted) <= 32;
  if ((isInteger(wanted) && !isWord && !isLiteral(wanted)) ||
      !llvm::isInt<32>(least) || !llvm::isUInt<32>(most))
    return Scalar::Int64;
  if (llvm::isInt<32>(most))
    return Scalar::Int;
  return least == 0 || isWord ? Scalar::UInt : Scalar::Int64;
}

void settleLiterals(MutableArrayRef<Expr *> exprs, Scalar wanted,
                    TypeTable &types, Arena &arena) {
  Scalar literal = exprs.front()->type->scalar;
  Scalar chosen = literal == Scalar::LiteralInt ? chooseInteger(exprs, wanted)
                  : isFloat(wanted) && !isLiteral(wanted) ? wanted
                                                          : Scalar::Float;
  for (Expr *expr : exprs)
    visitLiterals(*expr, [&](Expr &part) {
      part.type = types.withScalar(part.type, chosen);
      part.constants =
          arena.copy(llvm::map_to_vector(part.constants, [&](Constant value) {
            return convert(value, literal, chosen);
          }));
    });
}

} // namespace mlir::hlslres::frontend
