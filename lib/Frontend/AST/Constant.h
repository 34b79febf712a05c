// Numbers that are known while compiling, and the arithmetic on them.

#ifndef HLSLRES_LIB_FRONTEND_AST_CONSTANT_H
#define HLSLRES_LIB_FRONTEND_AST_CONSTANT_H

#include "Types.h"

namespace mlir::hlslres::frontend {

/// An integer is kept extended by its own sign, and a float as a double.
struct Constant {
  uint64_t bits = 0;

  static Constant ofReal(double real) {
    return {llvm::bit_cast<uint64_t>(real)};
  }
  int64_t getInteger() const { return int64_t(bits); }
  double getReal() const { return llvm::bit_cast<double>(bits); }
};

// clang-format off
enum class Operator : uint8_t {
  Add, Subtract, Multiply, Divide, Remainder,
  And, Or, Xor, ShiftLeft, ShiftRight,
  Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual,
  Negate, Complement,
};
// clang-format on

inline bool isShift(Operator op) {
  return op == Operator::ShiftLeft || op == Operator::ShiftRight;
}
inline bool isComparison(Operator op) {
  return op >= Operator::Less && op <= Operator::NotEqual;
}

/// Rounds or wraps to what `scalar` can hold.
Constant fit(Constant value, Scalar scalar);

/// A float outside an integer's range gives the nearest integer.
Constant convert(Constant value, Scalar from, Scalar to);

/// Both operands have the type `scalar`; a unary operator ignores the second.
/// Nothing for a division of integers by zero.
std::optional<Constant> apply(Operator op, Scalar scalar, Constant left,
                              Constant right);

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_AST_CONSTANT_H
