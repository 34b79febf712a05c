// Spells out rounding and square roots of doubles, which DXIL has only for
// floats. The formulas count on each rounding, so they are `precise`.

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "MathBuilder.h"

namespace mlir::hlslres::to_dxil {

using Comparison = arith::CmpFPredicate;

template <typename OpT>
static Value roundDouble(MathBuilder &b) {
  // From here on a double has no fraction, so adding it rounds to even.
  Value limit = b.real(0x1p52), one = b.real(1);
  Value size = b.make<math::AbsFOp>(b[0]);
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
          b[0], b.real(0));
      rest = b.select(isAway, rest, b.real(0));
    }
    Value grows = std::is_same_v<OpT, math::RoundOp>
                      ? b.compare(Comparison::OGE, rest, b.real(0.5))
                      : b.compare(Comparison::OGT, rest, b.real(0));
    whole = b.select(grows, b.add(whole, one), whole);
  }
  whole = b.copySign(whole, b[0]);
  return b.select(b.compare(Comparison::OLT, size, limit), whole, b[0]);
}

/// Newton's method, from a float's root of the number without its exponent.
static Value rootOfDouble(MathBuilder &b) {
  Type type = b[0].getType();
  Value one = b.real(1), half = b.real(0.5);
  Value mayBeDenormal = b.compare(Comparison::OLT, b[0], b.real(0x1p-900));
  Value scale = b.select(mayBeDenormal, b.real(0x1p200), one);
  auto words = SplitDoubleOp::create(b, b.mul(b[0], scale));
  auto word = [&](int64_t value) { return b.integer(words.getHigh(), value); };
  auto join = [&](Value low, Value high) {
    return b.make(MakeDoubleOp::getOperationName(), type, {low, high});
  };
  constexpr int64_t bias = int64_t(1023) << 20;
  Value exponent = b.make<arith::SubIOp>(words.getHigh(), word(bias));
  exponent = b.make<arith::AndIOp>(exponent, word(-(int64_t(1) << 21)));
  Value x =
      join(words.getLow(), b.make<arith::SubIOp>(words.getHigh(), exponent));

  Value inverse = b.convert<arith::ExtFOp>(
      type,
      b.make<math::RsqrtOp>(b.convert<arith::TruncFOp>(b.getF32Type(), x)));
  Value root = b.mul(x, inverse), slope = b.mul(inverse, half);
  for ([[maybe_unused]] int step : llvm::seq(3)) {
    Value miss = b.make<math::FmaOp>(b.make<arith::NegFOp>(root), root, x);
    root = b.make<math::FmaOp>(miss, slope, root);
  }

  exponent = b.make<arith::ShRSIOp>(exponent, word(1));
  root =
      b.mul(root, join(word(0), b.make<arith::AddIOp>(exponent, word(bias))));
  root = b.mul(root, b.select(mayBeDenormal, b.real(0x1p-100), one));
  root =
      b.select(b.compare(Comparison::OLT, b[0], b.real(INFINITY)), root, b[0]);
  root = b.select(b.compare(Comparison::OEQ, b[0], b.real(0)), b[0], root);
  return b.select(b.compare(Comparison::OLT, b[0], b.real(0)), b.real(NAN),
                  root);
}

static Value inverseRootOfDouble(MathBuilder &b) {
  return b.div(b.real(1), rootOfDouble(b));
}

template <Value (*Formula)(MathBuilder &)>
static MathBuilder::Lanes ifDouble(MathBuilder &b) {
  if (!b[0].getType().isF64())
    return {};
  b.makePrecise();
  return {Formula(b)};
}

void addDoubleExpansions(ExpansionFamily family) {
  family.add<math::CeilOp>(ifDouble<roundDouble<math::CeilOp>>);
  family.add<math::FloorOp>(ifDouble<roundDouble<math::FloorOp>>);
  family.add<math::RoundOp>(ifDouble<roundDouble<math::RoundOp>>);
  family.add<math::RoundEvenOp>(ifDouble<roundDouble<math::RoundEvenOp>>);
  family.add<math::TruncOp>(ifDouble<roundDouble<math::TruncOp>>);
  family.add<math::SqrtOp>(ifDouble<rootOfDouble>);
  family.add<math::RsqrtOp>(ifDouble<inverseRootOfDouble>);
}

} // namespace mlir::hlslres::to_dxil
