// Spells out the functions of the math dialect that neither target has.

#include "Transforms/PassDetail.h"
#include "Utils/Math/Formulas.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_EXPANDMATHPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

static bool hasPolynomial(StringRef name) {
  return llvm::is_contained<StringRef>({"erf", "erfc"}, name.split('.').second);
}

/// With `afn` it is the targets' own, which takes no negative base.
static bool isExactPower(Operation *op) {
  auto power = dyn_cast<math::PowFOp>(op);
  return power &&
         !bitEnumContainsAny(power.getFastmath(), arith::FastMathFlags::afn);
}

namespace {

/// The formulas of the first operand, `x`.
class Formula : public MathBuilder {
public:
  Formula(Operation *source, PatternRewriter &rewriter)
      : MathBuilder(source, rewriter), x(source->getOperand(0)) {}

  SmallVector<Value, 2> sineAndCosine() {
    return {make<math::SinOp>(x), make<math::CosOp>(x)};
  }

  Value integerPower(Value n) {
    Value one = integer(x, 1), zero = integer(x, 0);
    Value power = raise(n, one, [&](Value a, Value b) -> Value {
      return createOrFold<arith::MulIOp>(a, b);
    });
    Value isNegative = compare(Integers::slt, n, zero);
    Value isLarge =
        compare(Integers::ne, math::AbsIOp::create(*this, x).getResult(), one);
    return select(both(isNegative, isLarge), zero, power);
  }

  Value realPowerOfInteger(Value n) {
    Value one = real(1);
    Value power =
        raise(createOrFold<math::AbsIOp>(n), one, [&](Value a, Value b) {
          return createOrFold<arith::MulFOp>(a, b, flags);
        });
    Value isNegative =
        createOrFold<arith::CmpIOp>(Integers::slt, n, integer(n, 0));
    return createOrFold<arith::SelectOp>(isNegative, div(one, power), power);
  }

  /// C's pow. Null for a type that the targets' pow does not take.
  Value realPower(Value y) {
    if (std::optional<int64_t> n = getSmallInteger(y))
      return realPowerOfInteger(
          constant(withScalarType(x.getType(), getI32Type()),
                   getI32IntegerAttr(int32_t(*n))));
    if (isDouble())
      return {};
    Value zero = real(0), one = real(1), base = make<math::AbsFOp>(x);
    Value size = roughPower(base, y);
    Value isPole = compare(Reals::OEQ, x, zero);
    isPole = both(isPole, compare(Reals::OLT, y, zero));
    size = select(isPole, real(INFINITY), size);
    size = select(compare(Reals::OEQ, y, zero), one, size);
    size = select(compare(Reals::OEQ, base, one), one, size);

    Value half = mul(y, real(0.5));
    Value whole = make<math::FloorOp>(y);
    Value isWhole = compare(Reals::OEQ, whole, y);
    Value isOdd =
        both(isWhole, compare(Reals::ONE, make<math::FloorOp>(half), half));
    Value power = select(isOdd, make<math::CopySignOp>(size, x), size);

    Value isNegative = compare(Reals::OLT, x, zero);
    isNegative = both(isNegative, compare(Reals::OGT, x, real(-INFINITY)));
    Value hasNoValue = both(isNegative, compare(Reals::UNE, whole, y));
    return select(hasNoValue, real(NAN), power);
  }

  /// MLIR's polynomial gives NaN for an infinity.
  Value cubeRoot() {
    Value size = make<math::AbsFOp>(x);
    return make<math::CopySignOp>(roughPower(size, real(1 / 3.)), x);
  }

  Value exponentialMinusOne() {
    Value far = make<math::ExpOp>(x);
    far = make<arith::SubFOp>(far, real(1));
    return nearZero(mul(x, polynomial(x, {1, 1 / 2., 1 / 6., 1 / 24., 1 / 120.,
                                          1 / 720., 1 / 5040., 1 / 40320.})),
                    far);
  }

  /// Near zero it is twice the series of atanh(x / (2 + x)).
  Value logarithmOfOnePlus() {
    Value far = make<math::LogOp>(add(x, real(1)));
    Value s = make<arith::DivFOp>(x, add(x, real(2)));
    Value series = polynomial(mul(s, s), {2, 2 / 3., 2 / 5., 2 / 7., 2 / 9.,
                                          2 / 11., 2 / 13., 2 / 15.});
    return nearZero(mul(s, series), far);
  }

  bool isDouble() const { return getElementTypeOrSelf(x).isF64(); }

private:
  static std::optional<int64_t> getSmallInteger(Value value) {
    constexpr double largest = 64;
    APFloat known(0.0);
    if (!matchPattern(value, m_ConstantFloat(&known)) || !known.isInteger() ||
        std::abs(known.convertToDouble()) > largest)
      return std::nullopt;
    return int64_t(known.convertToDouble());
  }

  Value roughPower(Value base, Value y) {
    return math::PowFOp::create(*this, base, y,
                                flags | arith::FastMathFlags::afn);
  }

  /// `x` to the unsigned power `n`, by squaring.
  Value raise(Value n, Value one, function_ref<Value(Value, Value)> multiply) {
    APInt known;
    unsigned bits = matchPattern(n, m_ConstantInt(&known))
                        ? known.getActiveBits()
                        : getScalarBits(n.getType());
    Value result = one, square = x;
    for (unsigned bit : llvm::seq(bits)) {
      if (bit > 0) {
        square = multiply(square, square);
        n = createOrFold<arith::ShRUIOp>(n, integer(n, 1));
      }
      Value low = createOrFold<arith::AndIOp>(n, integer(n, 1));
      Value isSet =
          createOrFold<arith::CmpIOp>(Integers::ne, low, integer(n, 0));
      result = createOrFold<arith::SelectOp>(isSet, multiply(result, square),
                                             result);
    }
    return result;
  }

  /// The coefficients start with the constant one.
  Value polynomial(Value at, ArrayRef<double> coefficients) {
    Value sum = real(coefficients.back());
    for (double coefficient : llvm::reverse(coefficients.drop_back())) {
      sum = mul(sum, at);
      sum = add(sum, real(coefficient));
    }
    return sum;
  }

  /// The targets' exp and log leave no digits of a result near zero.
  Value nearZero(Value near, Value far) {
    Value size = make<math::AbsFOp>(x);
    return select(compare(Reals::OLT, size, real(0.5)), near, far);
  }

  Value x;
};

struct ExpandFunction : LabelledPattern {
  using LabelledPattern::LabelledPattern;

  static bool takes(Operation *op) {
    return isa<math::CbrtOp, math::SincosOp, math::IPowIOp, math::FPowIOp,
               math::ExpM1Op, math::Log1pOp>(op) ||
           isExactPower(op);
  }

  static SmallVector<Value, 2> expand(Operation *op, Formula &formula) {
    if (isa<math::SincosOp>(op))
      return formula.sineAndCosine();
    if (isa<math::IPowIOp>(op))
      return {formula.integerPower(op->getOperand(1))};
    if (isa<math::FPowIOp>(op))
      return {formula.realPowerOfInteger(op->getOperand(1))};
    if (isa<math::PowFOp>(op))
      return {formula.realPower(op->getOperand(1))};
    if (formula.isDouble())
      return {Value()};
    if (isa<math::CbrtOp>(op))
      return {formula.cubeRoot()};
    return {isa<math::ExpM1Op>(op) ? formula.exponentialMinusOne()
                                   : formula.logarithmOfOnePlus()};
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (!takes(op) || !llvm::all_of(op->getOperandTypes(), isOrdinary))
      return rewriter.notifyMatchFailure(op, "it has no formula");
    Formula formula(op, rewriter);
    SmallVector<Value, 2> results = expand(op, formula);
    if (!results.front())
      return rewriter.notifyMatchFailure(op, "no formula suits a double");
    rewriter.replaceOp(op, results);
    return success();
  }

  static bool isOrdinary(Type type) {
    if (auto vector = dyn_cast<VectorType>(type))
      type = vector.getElementType();
    return type.isIndex() || type.isF16() || type.isF32() || type.isF64() ||
           (type.isInteger() && type.getIntOrFloatBitWidth() <= 64);
  }
};

struct ExpandMathPass : hlslres::impl::ExpandMathPassBase<ExpandMathPass> {
  void runOnOperation() override {
    auto isWanted = [](Operation *op) {
      auto function = dyn_cast<CompoundMathOpInterface>(op);
      return (function && function.getPrecise()) || ExpandFunction::takes(op) ||
             isa<math::ErfOp, math::ErfcOp>(op);
    };
    if (failed(
            expandWhere(getOperation(), isWanted, populateExpandMathPatterns)))
      signalPassFailure();
  }
};

} // namespace

/// MLIR's patterns have no room for a name of ours, so the context keeps it.
static void labelPolynomials(RewritePatternSet &patterns, size_t first,
                             StringRef suffix) {
  StringRef family = "expand-math-polynomial";
  for (auto &pattern : llvm::drop_begin(patterns.getNativePatterns(), first)) {
    StringRef opName = pattern->getRootKind()->getStringRef();
    pattern->setDebugName(
        StringAttr::get(patterns.getContext(), family + "/" + opName + suffix));
    pattern->addDebugLabels(family);
  }
}

void hlslres::populateExpandMathPatterns(RewritePatternSet &patterns) {
  size_t first = patterns.getNativePatterns().size();
  populateMathF32ExpansionPatterns(patterns, hasPolynomial);
  labelPolynomials(patterns, first, "-as-f32");
  first = patterns.getNativePatterns().size();
  populateMathPolynomialApproximationPatterns(patterns, hasPolynomial);
  labelPolynomials(patterns, first, "");
  addFamily<ExpandFunction, math::CbrtOp, math::SincosOp, math::IPowIOp,
            math::FPowIOp, math::ExpM1Op, math::Log1pOp, math::PowFOp>(
      patterns, "expand-math-formula");
  FormulaFamily{"expand-math-precise", patterns}
      .add<MadOp, LerpOp, SmoothstepOp, DotOp, LengthOp, NormalizeOp, CrossOp,
           ReflectOp, RefractOp>([](MathBuilder &b,
                                    CompoundMathOpInterface op) {
        return op.getPrecise() ? formulas::spellOut(b, op, /*keepsDot=*/false)
                               : Value();
      });
}
