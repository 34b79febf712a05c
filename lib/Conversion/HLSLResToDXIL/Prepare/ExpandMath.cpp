// Spells out the math that DXIL has no operation for.

#include "ExpandDoubles.h"
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Utils/CachedPatterns.h"
#include "Utils/Math/Formulas.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "llvm/Support/MathExtras.h"

namespace mlir::hlslres {

#define GEN_PASS_DEF_DXILEXPANDMATHPASS
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h.inc"

using namespace to_dxil;
using Predicate = arith::CmpFPredicate;
using Lanes = MathBuilder::Lanes;
namespace numbers = llvm::numbers;

static Value spellOutFunction(MathBuilder &b, CompoundMathOpInterface op) {
  return formulas::spellOut(b, op, /*keepsDot=*/!op.getPrecise());
}

static Value logarithm(MathBuilder &b, Value x, double base2Factor) {
  return b.mul(b.make<math::Log2Op>(x), b.real(base2Factor));
}

static Value exponential(MathBuilder &b, Value x) {
  return b.make<math::Exp2Op>(b.mul(x, b.real(numbers::log2e)));
}

static Value power(MathBuilder &b, Value x, Value y) {
  APFloat known(0.0);
  if (matchPattern(y, m_ConstantFloat(&known))) {
    if (known.isZero())
      return b.real(1);
    if (known.isExactlyValue(1))
      return x;
    if (known.isExactlyValue(2))
      return b.mul(x, x);
  }
  return b.make<math::Exp2Op>(b.mul(b.make<math::Log2Op>(x), y));
}

static Value negateIf(MathBuilder &b, Value condition, Value x) {
  return b.select(condition, b.make<arith::NegFOp>(x), x);
}

static Value roundAway(MathBuilder &b, Value x) {
  Value whole = b.make<math::TruncOp>(x);
  Value rest = b.make<math::AbsFOp>(b.sub(x, whole));
  Value step = b.select(b.isNegative(x), b.real(-1), b.real(1));
  Value isFar = b.compare(Predicate::OGE, rest, b.real(0.5));
  return b.select(isFar, b.add(whole, step), whole);
}

/// `OpT` ignores a NaN; the result does not.
template <typename OpT>
static Lanes propagateNaN(MathBuilder &b) {
  Value isNaN = b.compare(Predicate::UNO, b[0], b[1]);
  return {b.select(isNaN, b.real(std::numeric_limits<double>::quiet_NaN()),
                   b.make<OpT>(b[0], b[1]))};
}

/// The logarithm of `x + sqrt(x * x + addend)`.
static Value area(MathBuilder &b, Value x, double addend) {
  Value root = b.make<math::SqrtOp>(b.add(b.mul(x, x), b.real(addend)));
  return logarithm(b, b.add(x, root), numbers::ln2);
}

/// DXIL classifies no double, and drivers classify no half before model 6.9.
template <typename OpT>
static Lanes classify(MathBuilder &b) {
  if (b[0].getType().isF32())
    return {};
  if (std::is_same_v<OpT, math::IsNaNOp>)
    return {b.compare(Predicate::UNO, b[0], b[0])};
  Value size = b.make<math::AbsFOp>(b[0]);
  Value infinity = b.real(std::numeric_limits<double>::infinity());
  if (std::is_same_v<OpT, math::IsInfOp>)
    return {b.compare(Predicate::OEQ, size, infinity)};
  Value isFinite = b.compare(Predicate::OLT, size, infinity);
  if (std::is_same_v<OpT, math::IsFiniteOp>)
    return {isFinite};
  Value smallest = b.real(size.getType().isF16() ? 0x1p-14 : 0x1p-1022);
  return {b.make<arith::AndIOp>(b.compare(Predicate::OGE, size, smallest),
                                isFinite)};
}

static void addFloatExpansions(FormulaFamily family) {
  using B = MathBuilder &;
  family.add<math::ExpOp>([](B b) { return Lanes{exponential(b, b[0])}; });
  family.add<math::LogOp>(
      [](B b) { return Lanes{logarithm(b, b[0], numbers::ln2)}; });
  family.add<math::Log10Op>([](B b) {
    return Lanes{logarithm(b, b[0], numbers::ln2 / numbers::ln10)};
  });
  family.add<math::PowFOp>([](B b) { return Lanes{power(b, b[0], b[1])}; });
  family.add<math::Atan2Op>([](B b) {
    return Lanes{formulas::arcTangent2(b, b[0], b[1], /*isZeroAtOrigin=*/true)};
  });
  family.add<math::AsinhOp>([](B b) {
    Value size = area(b, b.make<math::AbsFOp>(b[0]), 1);
    return Lanes{negateIf(b, b.isNegative(b[0]), size)};
  });
  family.add<math::AcoshOp>([](B b) { return Lanes{area(b, b[0], -1)}; });
  family.add<math::AtanhOp>([](B b) {
    Value above = b.add(b.real(1), b[0]), below = b.sub(b.real(1), b[0]);
    return Lanes{logarithm(b, b.div(above, below), numbers::ln2 / 2)};
  });
  family.add<math::RoundOp>([](B b) {
    return b[0].getType().isF64() ? Lanes{} : Lanes{roundAway(b, b[0])};
  });
  family.add<math::CopySignOp>(
      [](B b) { return Lanes{formulas::copySign(b, b[0], b[1])}; });
  family.add<math::ClampFOp>([](B b) {
    return Lanes{
        b.make<arith::MinNumFOp>(b.make<arith::MaxNumFOp>(b[0], b[1]), b[2])};
  });
  family.add<arith::MaximumFOp>(propagateNaN<arith::MaxNumFOp>);
  family.add<arith::MinimumFOp>(propagateNaN<arith::MinNumFOp>);
  family.add<math::IsNaNOp>(classify<math::IsNaNOp>);
  family.add<math::IsInfOp>(classify<math::IsInfOp>);
  family.add<math::IsFiniteOp>(classify<math::IsFiniteOp>);
  family.add<math::IsNormalOp>(classify<math::IsNormalOp>);
  family.add<LerpOp, SmoothstepOp>(spellOutFunction);
}

/// A division that rounds up (`step` 1) or down (-1) where it is not exact.
template <typename DivOp, int Step>
static Lanes divideRounding(MathBuilder &b) {
  Value quotient = b.make<DivOp>(b[0], b[1]);
  Value moves = b.isNonZero(
      b.make<arith::SubIOp>(b[0], b.make<arith::MulIOp>(quotient, b[1])));
  if (std::is_same_v<DivOp, arith::DivSIOp>) {
    // Truncation has already rounded the other sign the right way.
    Value signs = b.make<arith::XOrIOp>(b[0], b[1]);
    Value needs = arith::CmpIOp::create(
        b, Step > 0 ? arith::CmpIPredicate::sge : arith::CmpIPredicate::slt,
        signs, b.integer(signs, 0));
    moves = b.make<arith::AndIOp>(moves, needs);
  }
  Value moved = b.make<arith::AddIOp>(quotient, b.integer(quotient, Step));
  return {b.select(moves, moved, quotient)};
}

/// Works in halves, so that a product of words needs no 64-bit integers.
template <bool IsSigned>
static Lanes multiplyWide(MathBuilder &b) {
  unsigned width = b[0].getType().getIntOrFloatBitWidth();
  if (width % 2 != 0)
    return {};
  Value half = b.integer(b[0], width / 2);
  Value mask = b.integer(b[0], llvm::maskTrailingOnes<uint64_t>(width / 2));
  auto low = [&](Value x) { return b.make<arith::AndIOp>(x, mask); };
  auto high = [&](Value x) {
    return IsSigned ? b.make<arith::ShRSIOp>(x, half)
                    : b.make<arith::ShRUIOp>(x, half);
  };
  auto mad = [&](Value x, Value y, Value z) {
    return b.make<arith::AddIOp>(b.make<arith::MulIOp>(x, y), z);
  };
  Value x0 = low(b[0]), x1 = high(b[0]), y0 = low(b[1]), y1 = high(b[1]);
  Value first =
      mad(x1, y0, b.make<arith::ShRUIOp>(b.make<arith::MulIOp>(x0, y0), half));
  Value second = high(mad(x0, y1, low(first)));
  Value top = b.make<arith::AddIOp>(mad(x1, y1, high(first)), second);
  return {b.make<arith::MulIOp>(b[0], b[1]), top};
}

static void addIntegerExpansions(FormulaFamily family) {
  family.add<math::AbsIOp>([](MathBuilder &b) {
    Value negated = b.make<arith::SubIOp>(b.integer(b[0], 0), b[0]);
    return Lanes{b.make<arith::MaxSIOp>(b[0], negated)};
  });
  family.add<arith::CeilDivUIOp>(divideRounding<arith::DivUIOp, 1>);
  family.add<arith::CeilDivSIOp>(divideRounding<arith::DivSIOp, 1>);
  family.add<arith::FloorDivSIOp>(divideRounding<arith::DivSIOp, -1>);
  family.add<arith::MulUIExtendedOp>(multiplyWide<false>);
  family.add<arith::MulSIExtendedOp>(multiplyWide<true>);
  family.add<arith::AddUIExtendedOp>([](MathBuilder &b) {
    Value sum = b.make<arith::AddIOp>(b[0], b[1]);
    return Lanes{
        sum, arith::CmpIOp::create(b, arith::CmpIPredicate::ult, sum, b[0])};
  });
}

static Value spellOutPackedDot(MathBuilder &b, PackedDotOp op) {
  if (ProfileAttr::lookup(op).getShaderModel() >= llvm::VersionTuple(6, 4))
    return {};
  return formulas::packedDot(b, b[0], b[1], b[2], op.getIsSigned());
}

void populateDXILExpandMathPatterns(RewritePatternSet &patterns) {
  addFloatExpansions({"dxil-expand-float", patterns, /*needsScalars=*/true});
  addDoubleExpansions({"dxil-expand-double", patterns, /*needsScalars=*/true});
  addIntegerExpansions(
      {"dxil-expand-integer", patterns, /*needsScalars=*/true});
  FormulaFamily{"dxil-expand-packed-dot", patterns}.add<PackedDotOp>(
      spellOutPackedDot);
  FormulaFamily{"dxil-expand-geometry", patterns}
      .add<DotOp, LengthOp, NormalizeOp, ReflectOp, RefractOp, CrossOp>(
          spellOutFunction);
}

namespace {
struct ExpandMathPass : impl::DXILExpandMathPassBase<ExpandMathPass> {
  void runOnOperation() override {
    walkAndApplyPatterns(
        getOperation(),
        getCachedPatterns(&getContext(), populateDXILExpandMathPatterns));
  }
};
} // namespace

} // namespace mlir::hlslres
