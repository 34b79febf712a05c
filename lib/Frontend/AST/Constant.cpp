// Arithmetic on constants, as a shader would do it.

#include "Constant.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"

#include <cmath>

namespace mlir::hlslres::frontend {

using llvm::APFloat;

static const llvm::fltSemantics &getSemantics(Scalar scalar) {
  return getBits(scalar) == 16   ? APFloat::IEEEhalf()
         : getBits(scalar) == 32 ? APFloat::IEEEsingle()
                                 : APFloat::IEEEdouble();
}

Constant fit(Constant value, Scalar scalar) {
  unsigned bits = getBits(scalar);
  if (scalar == Scalar::Bool)
    return {value.bits != 0};
  if (bits == 64)
    return value;
  if (isUnsigned(scalar))
    return {value.bits & llvm::maxUIntN(bits)};
  if (isInteger(scalar))
    return {uint64_t(llvm::SignExtend64(value.bits, bits))};
  // Within the range of normal floats, rounding needs only the bits.
  constexpr unsigned extraBits = 52 - 23;
  if (double size = std::fabs(value.getReal());
      bits == 32 &&
      (value.bits << 1 == 0 || (size >= 0x1p-126 && size <= 0x1p127)))
    return {(value.bits + llvm::maxUIntN(extraBits - 1) +
             (value.bits >> extraBits & 1)) &
            ~llvm::maxUIntN(extraBits)};
  APFloat real(value.getReal());
  bool isInexact = false;
  real.convert(getSemantics(scalar), APFloat::rmNearestTiesToEven, &isInexact);
  return Constant::ofReal(real.convertToDouble());
}

Constant convert(Constant value, Scalar from, Scalar to) {
  if (isFloat(from) == isFloat(to))
    return fit(value, to);
  if (to == Scalar::Bool)
    return {value.getReal() != 0};
  if (isFloat(to) && llvm::isInt<32>(value.bits) &&
      (isSigned(from) || llvm::isUInt<31>(value.bits)))
    return fit(Constant::ofReal(double(value.getInteger())), to);
  if (isFloat(to)) {
    APFloat real(getSemantics(to));
    real.convertFromAPInt(APInt(64, value.bits), isSigned(from),
                          APFloat::rmNearestTiesToEven);
    return Constant::ofReal(real.convertToDouble());
  }
  llvm::APSInt integer(getBits(to), isUnsigned(to));
  bool isExact = false;
  APFloat(value.getReal())
      .convertToInteger(integer, APFloat::rmTowardZero, &isExact);
  return fit({integer.getZExtValue()}, to);
}

template <typename T>
static bool compareConstants(Operator op, T left, T right) {
  switch (op) {
  case Operator::Less:
    return left < right;
  case Operator::LessEqual:
    return left <= right;
  case Operator::Greater:
    return left > right;
  case Operator::GreaterEqual:
    return left >= right;
  default:
    return (left == right) == (op == Operator::Equal);
  }
}

static double applyToReals(Operator op, double left, double right) {
  APFloat result(left);
  switch (op) {
  case Operator::Add:
    return (result + APFloat(right)).convertToDouble();
  case Operator::Subtract:
    return (result - APFloat(right)).convertToDouble();
  case Operator::Multiply:
    return (result * APFloat(right)).convertToDouble();
  case Operator::Divide:
    return (result / APFloat(right)).convertToDouble();
  case Operator::Remainder:
    result.mod(APFloat(right));
    return result.convertToDouble();
  default:
    return -left;
  }
}

static uint64_t applyToIntegers(Operator op, Scalar scalar, const APInt &left,
                                const APInt &right) {
  unsigned count = right.getZExtValue() & (getBits(scalar) - 1);
  bool hasSign = isSigned(scalar);
  // clang-format off
  switch (op) {
  case Operator::Add: return (left + right).getZExtValue();
  case Operator::Subtract: return (left - right).getZExtValue();
  case Operator::Multiply: return (left * right).getZExtValue();
  case Operator::Divide:
    return (hasSign ? left.sdiv(right) : left.udiv(right)).getZExtValue();
  case Operator::Remainder:
    return (hasSign ? left.srem(right) : left.urem(right)).getZExtValue();
  case Operator::And: return (left & right).getZExtValue();
  case Operator::Or: return (left | right).getZExtValue();
  case Operator::Xor: return (left ^ right).getZExtValue();
  case Operator::ShiftLeft: return left.shl(count).getZExtValue();
  case Operator::ShiftRight:
    return (hasSign ? left.ashr(count) : left.lshr(count)).getZExtValue();
  case Operator::Negate: return (-left).getZExtValue();
  default: return scalar == Scalar::Bool ? left.isZero() : (~left).getZExtValue();
  }
  // clang-format on
}

std::optional<Constant> apply(Operator op, Scalar scalar, Constant left,
                              Constant right) {
  if (isComparison(op))
    return Constant{
        isFloat(scalar) ? compareConstants(op, left.getReal(), right.getReal())
        : isSigned(scalar)
            ? compareConstants(op, left.getInteger(), right.getInteger())
            : compareConstants(op, left.bits, right.bits)};
  if (isFloat(scalar))
    return fit(
        Constant::ofReal(applyToReals(op, left.getReal(), right.getReal())),
        scalar);
  if ((op == Operator::Divide || op == Operator::Remainder) && right.bits == 0)
    return std::nullopt;
  return fit({applyToIntegers(op, scalar, APInt(64, left.bits),
                              APInt(64, right.bits))},
             scalar);
}

} // namespace mlir::hlslres::frontend
