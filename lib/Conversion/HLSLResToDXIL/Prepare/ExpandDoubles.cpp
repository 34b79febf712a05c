// Spells out rounding, remainders and square roots of doubles, which DXIL has
// only for floats. The formulas count on each rounding, so they are `precise`.

#include "ExpandDoubles.h"

#include "Utils/Math/Formulas.h"

namespace mlir::hlslres::to_dxil {

using Comparison = arith::CmpFPredicate;

/// From here on a double has no fraction.
static constexpr double firstWhole = 0x1p52;

static Value sizeToEven(MathBuilder &b, Value size) {
  Value limit = b.real(firstWhole);
  return b.sub(b.add(size, limit), limit);
}

/// The floor of `x`, from the whole number nearest to it.
static Value floorFromNearest(MathBuilder &b, Value x, Value near) {
  Value wentUp = b.compare(Comparison::OGT, near, x);
  return b.select(wentUp, b.sub(near, b.real(1)), near);
}

static Value sizeDown(MathBuilder &b, Value size) {
  return floorFromNearest(b, size, sizeToEven(b, size));
}

static Value sizeToNearest(MathBuilder &b, Value size) {
  Value down = sizeDown(b, size);
  Value isFar = b.compare(Comparison::OGE, b.sub(size, down), b.real(0.5));
  return b.select(isFar, b.add(down, b.real(1)), down);
}

template <Value (*RoundSize)(MathBuilder &, Value)>
static Value roundDouble(MathBuilder &b, Value x) {
  Value size = b.make<math::AbsFOp>(x);
  Value whole = formulas::copySign(b, RoundSize(b, size), x);
  return b.select(b.compare(Comparison::OLT, size, b.real(firstWhole)), whole,
                  x);
}

static Value floorOfDouble(MathBuilder &b, Value x) {
  return floorFromNearest(b, x, roundDouble<sizeToEven>(b, x));
}

static Value ceilingOfDouble(MathBuilder &b, Value x) {
  return b.make<arith::NegFOp>(floorOfDouble(b, b.make<arith::NegFOp>(x)));
}

/// As exact as Vulkan's, which has the same formula.
static Value remainderOfDouble(MathBuilder &b, Value x) {
  Value times = roundDouble<sizeDown>(b, b.div(x, b[1]));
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
    return b.makeAs<MakeDoubleOp>(type, {low, high});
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
  b.flags = arith::FastMathFlags::none;
  return {Formula(b, b[0])};
}

void addDoubleExpansions(FormulaFamily family) {
  family.add<math::CeilOp>(ifDouble<ceilingOfDouble>);
  family.add<math::FloorOp>(ifDouble<floorOfDouble>);
  family.add<math::RoundOp>(ifDouble<roundDouble<sizeToNearest>>);
  family.add<math::RoundEvenOp>(ifDouble<roundDouble<sizeToEven>>);
  family.add<math::TruncOp>(ifDouble<roundDouble<sizeDown>>);
  family.add<arith::RemFOp>(ifDouble<remainderOfDouble>);
  family.add<math::SqrtOp>(ifDouble<rootOfDouble>);
  family.add<math::RsqrtOp>(ifDouble<inverseRootOfDouble>);
}

} // namespace mlir::hlslres::to_dxil
