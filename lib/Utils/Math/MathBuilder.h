// Writes arithmetic on scalars and vectors, for every formula and peephole.

#ifndef HLSLRES_LIB_UTILS_MATH_MATHBUILDER_H
#define HLSLRES_LIB_UTILS_MATH_MATHBUILDER_H

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres {

/// The fast-math flags that an operation has, or that a function of hlslres
/// stands for. None means `precise`.
arith::FastMathFlags getFastMath(Operation *op);

/// Forbids all fast math in `op`.
void markPrecise(Operation *op);

/// Gives the operations that it makes its fast-math flags. At most one argument
/// of a call should make an operation other than a constant, since C++ leaves
/// their order open.
class MathBuilder : public ImplicitLocOpBuilder {
public:
  using Lanes = SmallVector<Value, 4>;
  using Integers = arith::CmpIPredicate;
  using Reals = arith::CmpFPredicate;

  MathBuilder(Location loc, const OpBuilder &builder, ValueRange operands,
              arith::FastMathFlags flags)
      : ImplicitLocOpBuilder(loc, builder), flags(flags), operands(operands) {}
  /// With the place, operands and flags of `source`.
  MathBuilder(Operation *source, const OpBuilder &builder)
      : MathBuilder(source->getLoc(), builder, source->getOperands(),
                    getFastMath(source)) {}

  Value operator[](unsigned index) const { return operands[index]; }
  bool allows(arith::FastMathFlags flag) const {
    return bitEnumContainsAll(flags, flag);
  }

  /// Every lane of a vector gets the value.
  Value constant(Type type, TypedAttr lane);
  Value constant(Type type, const APInt &lane);
  Value real(Value like, double value);
  /// Of the first operand's type.
  Value real(double value) { return real(operands[0], value); }
  Value integer(Value like, int64_t value);

  Value make(OperationName name, Type type, ValueRange operands);
  template <typename OpT>
  Value makeAs(Type type, ValueRange operands) {
    return make(
        *RegisteredOperationName::lookup(TypeID::get<OpT>(), getContext()),
        type, operands);
  }
  /// An operation whose result has its operands' type.
  template <typename OpT, typename... Rest>
  Value make(Value first, Rest... rest) {
    return makeAs<OpT>(first.getType(), {first, rest...});
  }
  /// `scalar` takes the shape of `value`.
  template <typename OpT>
  Value convert(Type scalar, Value value) {
    return makeAs<OpT>(
        withScalarType(value.getType(), getElementTypeOrSelf(scalar)), value);
  }
  /// Extends or truncates an integer, unless it has that width.
  Value resize(Type scalar, Value value, bool isSigned = false);

  // These take floats or integers.
  Value add(Value x, Value y);
  Value sub(Value x, Value y);
  Value mul(Value x, Value y);
  /// `x * y + sum`; without a sum, the product.
  Value mad(Value x, Value y, Value sum);
  Value isNonZero(Value value);
  Value isNegative(Value value);

  Value div(Value x, Value y) { return make<arith::DivFOp>(x, y); }
  Value neg(Value x) { return make<arith::NegFOp>(x); }
  Value abs(Value x) { return make<math::AbsFOp>(x); }
  Value both(Value x, Value y) { return make<arith::AndIOp>(x, y); }
  Value either(Value x, Value y) { return make<arith::OrIOp>(x, y); }
  Value invert(Value x) { return make<arith::XOrIOp>(x, integer(x, -1)); }
  Value compare(Reals predicate, Value x, Value y) {
    return arith::CmpFOp::create(*this, predicate, x, y);
  }
  Value compare(Integers predicate, Value x, Value y) {
    return arith::CmpIOp::create(*this, predicate, x, y);
  }
  Value select(Value condition, Value ifTrue, Value ifFalse) {
    return arith::SelectOp::create(*this, condition, ifTrue, ifFalse);
  }

  // A scalar counts as one lane.
  Lanes split(Value vector);
  Value join(ValueRange lanes);
  Value shuffle(Value vector, ArrayRef<int64_t> lanes);

  arith::FastMathFlags flags;

private:
  ValueRange operands;
  /// The last that an operation got.
  arith::FastMathFlagsAttr flagsAttr;
};

/// The bits of a scalar, or of a vector's lane. An index has 32.
unsigned getScalarBits(Type type);

/// Adds one pattern for each formula, all under one label.
struct FormulaFamily {
  /// Returns the new results; none, before making anything, to decline.
  using Formula = std::function<MathBuilder::Lanes(MathBuilder &, Operation *)>;

  /// `formula` takes the builder, and the operation if it needs it. It returns
  /// one value, which is null to decline, or all results.
  template <typename... OpTs, typename Function>
  const FormulaFamily &add(Function formula) const {
    (add(OpTs::getOperationName(), adapt<OpTs>(formula)), ...);
    return *this;
  }
  void add(StringRef opName, Formula formula) const;

  StringLiteral label;
  RewritePatternSet &patterns;
  /// Declines elementwise operations on vectors.
  bool needsScalars = false;
  /// Declines, and quickly, an operation without a constant operand.
  bool needsConstant = false;

  static FormulaFamily onConstants(StringLiteral label,
                                   RewritePatternSet &patterns) {
    return {label, patterns, /*needsScalars=*/false, /*needsConstant=*/true};
  }

private:
  static MathBuilder::Lanes asResults(MathBuilder::Lanes results) {
    return results;
  }
  static MathBuilder::Lanes asResults(Value result) {
    return result ? MathBuilder::Lanes{result} : MathBuilder::Lanes{};
  }
  template <typename OpT, typename Function>
  static Formula adapt(Function formula) {
    return [formula](MathBuilder &builder, [[maybe_unused]] Operation *op) {
      if constexpr (std::is_invocable_v<Function, MathBuilder &>)
        return asResults(formula(builder));
      else
        return asResults(formula(builder, cast<OpT>(op)));
    };
  }
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_MATH_MATHBUILDER_H
