// Spells out rounding, remainders and square roots of doubles, which DXIL has
// only for floats. The formulas count on each rounding, so they are `precise`.

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "MathBuilder.h"

namespace mlir::hlslres::to_dxil {

using Comparison = arith::CmpFPredicate;

template <typename OpT>
static Value roundDouble(MathBuilder &b, Value x) {
  // From here on a double has no fraction, so adding it rounds to even.
  Value limit = b.real(0x1p52), one = b.real(1);
  Value size = b.make<math::AbsFOp>(x);
  Value whole = b.sub(b.add(size, limit), limit);
  if (!std::is_same_v<OpT, math::RoundEvenOp>) {
    Value wentUp = b.compare(Comparison::OGT, whole, size);
    whole = b.select(wentUp, b.sub(whole, one), whole);
  }
  if (!llvm::is_one_of<OpT, math::RoundEvenOp, math::TruncOp>::value) {
    Value rest = b.sub(size, whole);
    if (!std::is_same_v<OpT, math::RoundOp>) {
      Value isAway = b.compare(
          std::is_same_v<OpT, math::CeilOp> ? Comparison::OGT : Comparison::OLT,
          x, b.real(0));
      rest = b.select(isAway, rest, b.real(0));
    }
    Value grows = std::is_same_v<OpT, math::RoundOp>
                      ? b.compare(Comparison::OGE, rest, b.real(0.5))
                      : b.compare(Comparison::OGT, rest, b.real(0));
    whole = b.select(grows, b.add(whole, one), whole);
  }
  whole = b.copySign(whole, x);
  return b.select(b.compare(Comparison::OLT, size, limit), whole, x);
}

/// As exact as Vulkan's, which has the same formula.
static Value remainderOfDouble(MathBuilder &b, Value x) {
  Value times = roundDouble<math::TruncOp>(b, b.div(x, b[1]));
  return b.sub(x, b.mul(times, b[1]));
}

/// Newton's method, from a float's root of the number without its exponent.
static Value rootOfDouble(MathBuilder &b, Value x) {
  Type type = x.getType();
  Value one = b.real(1), half = b.real(0.5);
  Value mayBeDenormal = b.compare(Comparison::OLT, x, b.real(0x1p-900));
  Value scale = b.select(mayBeDenormal, b.real(0x1p200), one);
  auto words = SplitDoubleOp::create(b, b.mul(x, scale));
  auto word = [&](int64_t value) { return b.integer(words.getHigh(), value); };
  auto join = [&](Value low, Value high) {
    return b.make(MakeDoubleOp::getOperationName(), type, {low, high});
  };
  constexpr int64_t bias = int64_t(1023) << 20;
  Value exponent = b.make<arith::SubIOp>(words.getHigh(), word(bias));
  exponent = b.make<arith::AndIOp>(exponent, word(-(int64_t(1) << 21)));
  Value reduced =
      join(words.getLow(), b.make<arith::SubIOp>(words.getHigh(), exponent));

  Value inverse = b.convert<arith::ExtFOp>(
      type, b.make<math::RsqrtOp>(
                b.convert<arith::TruncFOp>(b.getF32Type(), reduced)));
  Value root = b.mul(reduced, inverse), slope = b.mul(inverse, half);
  for ([[maybe_unused]] int step : llvm::seq(3)) {
    Value miss =
        b.make<math::FmaOp>(b.make<arith::NegFOp>(root), root, reduced);
    root = b.make<math::FmaOp>(miss, slope, root);
  }

  exponent = b.make<arith::ShRSIOp>(exponent, word(1));
  root =
      b.mul(root, join(word(0), b.make<arith::AddIOp>(exponent, word(bias))));
  root = b.mul(root, b.select(mayBeDenormal, b.real(0x1p-100), one));
  root = b.select(b.compare(Comparison::OLT, x, b.real(INFINITY)), root, x);
  root = b.select(b.compare(Comparison::OEQ, x, b.real(0)), x, root);
  return b.select(b.compare(Comparison::OLT, x, b.real(0)), b.real(NAN), root);
}

static Value inverseRootOfDouble(MathBuilder &b, Value x) {
  return b.div(b.real(1), rootOfDouble(b, x));
}

template <Value (*Formula)(MathBuilder &, Value)>
static MathBuilder::Lanes ifDouble(MathBuilder &b) {
  if (!b[0].getType().isF64())
    return {};
  b.makePrecise();
  return {Formula(b, b[0])};
}

void addDoubleExpansions(ExpansionFamily family) {
  family.add<math::CeilOp>(ifDouble<roundDouble<math::CeilOp>>);
  family.add<math::FloorOp>(ifDouble<roundDouble<math::FloorOp>>);
  family.add<math::RoundOp>(ifDouble<roundDouble<math::RoundOp>>);
  family.add<math::RoundEvenOp>(ifDouble<roundDouble<math::RoundEvenOp>>);
  family.add<math::TruncOp>(ifDouble<roundDouble<math::TruncOp>>);
  family.add<arith::RemFOp>(ifDouble<remainderOfDouble>);
  family.add<math::SqrtOp>(ifDouble<rootOfDouble>);
  family.add<math::RsqrtOp>(ifDouble<inverseRootOfDouble>);
}

} // namespace mlir::hlslres::to_dxil
