// Writes the formulas of dxil-expand-math.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_PREPARE_MATHBUILDER_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_PREPARE_MATHBUILDER_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres::to_dxil {

/// Makes operations before `source`, with its fast-math flags. At most one
/// argument of a call should make an operation other than a constant, since
/// C++ leaves their order open.
class MathBuilder : public ImplicitLocOpBuilder {
public:
  using Lanes = SmallVector<Value, 4>;

  MathBuilder(Operation *source, PatternRewriter &rewriter);

  /// Drops the flags.
  void makePrecise();

  /// An operand of the source.
  Value operator[](unsigned index) const { return source->getOperand(index); }

  /// A constant of the scalar type of the source's first operand.
  Value real(double value);
  /// A constant of the type of `like`.
  Value integer(Value like, int64_t value);

  Value make(StringRef name, Type type, ValueRange operands);
  /// An operation whose result has its operands' type.
  template <typename OpT, typename... Rest>
  Value make(Value first, Rest... rest) {
    return make(OpT::getOperationName(), first.getType(), {first, rest...});
  }
  template <typename OpT>
  Value convert(Type type, Value value) {
    return make(OpT::getOperationName(), type, value);
  }

  Value add(Value x, Value y) { return make<arith::AddFOp>(x, y); }
  Value sub(Value x, Value y) { return make<arith::SubFOp>(x, y); }
  Value mul(Value x, Value y) { return make<arith::MulFOp>(x, y); }
  Value div(Value x, Value y) { return make<arith::DivFOp>(x, y); }
  Value compare(arith::CmpFPredicate predicate, Value x, Value y);
  Value isNonZero(Value value);
  Value select(Value condition, Value ifTrue, Value ifFalse);
  Value copySign(Value size, Value sign);

  /// A scalar counts as one lane.
  Lanes split(Value vector);
  Value join(const Lanes &lanes);
  Value dot(Value x, Value y);
  /// Whether `dot` makes one call: not for doubles, nor where a sum would fold.
  static bool callsDot(Value x, Value y);

private:
  Operation *source;
  arith::FastMathFlagsAttr flags;
};

/// Adds one pattern for each formula, all under one label.
struct ExpansionFamily {
  /// Returns the new results; none, before making anything, to decline.
  using Formula = MathBuilder::Lanes (*)(MathBuilder &);

  template <typename OpT>
  void add(Formula formula) {
    add(OpT::getOperationName(), formula);
  }
  void add(StringRef opName, Formula formula);

  StringLiteral label;
  RewritePatternSet &patterns;
};

void addDoubleExpansions(ExpansionFamily family);

} // namespace mlir::hlslres::to_dxil

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_PREPARE_MATHBUILDER_H
