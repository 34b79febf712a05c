// Shorter forms of float arithmetic, as far as its fast-math flags allow. None
// looks at a float's bits.

#include "Optimize.h"

using namespace mlir;
using namespace mlir::hlslres;
using arith::FastMathFlags;

static bool isReal(Value value, double expected) {
  auto known = getUniformConstant<FloatAttr>(value);
  if (!known)
    return false;
  APFloat real = known.getValue();
  // Converting `expected` is slow, and most constants differ in their exponent.
  return expected == 0 ? real.isZero()
                       : ilogb(real) == std::ilogb(expected) &&
                             real.isExactlyValue(expected);
}

static Value dropZero(MathBuilder &b, Operation *op) {
  if (!b.allows(FastMathFlags::nsz))
    return {};
  if (isReal(b[1], 0))
    return b[0];
  return isa<arith::SubFOp>(op) && isReal(b[0], 0) ? b.neg(b[1]) : Value();
}

/// The only rule that takes a value to be finite. DXC has it for all that is
/// not `precise`, and shaders use it to turn a resource off.
static Value multiplyByZero(MathBuilder &b) {
  if (!b.allows(FastMathFlags::reassoc | FastMathFlags::nsz |
                FastMathFlags::afn))
    return {};
  for (unsigned index : {0, 1})
    if (isReal(b[index], 0) && !isConstant(b[1 - index]))
      return b[index];
  return {};
}

static Value shortenMad(MathBuilder &b) {
  if (!b.allows(FastMathFlags::nsz))
    return {};
  if (isReal(b[2], 0) || (isConstant(b[0]) && isConstant(b[1])))
    return b.add(b.mul(b[0], b[1]), b[2]);
  if (multiplyByZero(b))
    return b[2];
  for (unsigned index : {0, 1})
    if (isReal(b[index], 1))
      return b.add(b[1 - index], b[2]);
  return {};
}

/// `x` if `value` is `-x`.
static Value getNegated(Value value) {
  auto negation = value.getDefiningOp<arith::NegFOp>();
  return negation ? negation.getOperand() : Value();
}

static Value absorbSignInSum(MathBuilder &b, Operation *op) {
  bool adds = isa<arith::AddFOp>(op);
  if (Value right = getNegated(b[1]))
    return adds ? b.sub(b[0], right) : b.add(b[0], right);
  Value left = getNegated(b[0]);
  return left && adds ? b.sub(b[1], left) : Value();
}

static Value absorbSignInProduct(MathBuilder &b, Operation *op) {
  Value left = getNegated(b[0]), right = getNegated(b[1]);
  if (left && isConstant(b[1]))
    right = b.neg(b[1]);
  else if (right && isConstant(b[0]))
    left = b.neg(b[0]);
  if (left && right)
    return b.make(op->getName(), left.getType(), {left, right});
  return isReal(b[1], -1) ? b.neg(b[0]) : Value();
}

static Value absorbNegation(MathBuilder &b) {
  Operation *inner = b[0].getDefiningOp();
  if (!isa_and_present<arith::MulFOp, arith::SubFOp>(inner) ||
      !inner->hasOneUse())
    return {};
  b.flags = b.flags & getFastMath(inner);
  Value left = inner->getOperand(0), right = inner->getOperand(1);
  if (isa<arith::SubFOp>(inner))
    return b.allows(FastMathFlags::nsz) ? b.sub(right, left) : Value();
  return isConstant(right) ? b.mul(left, b.neg(right)) : Value();
}

/// The lanes of a constant; none if it is no constant.
static SmallVector<APFloat, 4> getReals(Value value) {
  Attribute known = getConstantValue(value);
  if (!known)
    return {};
  if (auto real = dyn_cast<FloatAttr>(known))
    return {real.getValue()};
  auto lanes = dyn_cast<DenseFPElementsAttr>(known);
  return lanes ? llvm::to_vector<4>(lanes) : SmallVector<APFloat, 4>();
}

static Value multiplyByReciprocal(MathBuilder &b) {
  SmallVector<APFloat, 4> divisors = getReals(b[1]);
  auto hasReciprocal = [&](const APFloat &divisor) {
    return b.allows(FastMathFlags::arcp)
               ? divisor.isNormal() &&
                     (APFloat::getOne(divisor.getSemantics()) / divisor)
                         .isNormal()
               : divisor.getExactInverse(nullptr);
  };
  if (divisors.empty() || isConstant(b[0]) ||
      !llvm::all_of(divisors, hasReciprocal))
    return {};
  return b.mul(b[0], b.div(b.real(1), b[1]));
}

/// `(x op a) op b` is `x op (a op b)`, unless `a op b` leaves the type's range.
static Value gatherReals(MathBuilder &b, Operation *op) {
  Operation *inner = b[0].getDefiningOp();
  if (!inner || inner->getName() != op->getName() ||
      !b.allows(FastMathFlags::reassoc) ||
      !bitEnumContainsAny(getFastMath(inner), FastMathFlags::reassoc))
    return {};
  SmallVector<APFloat, 4> first = getReals(inner->getOperand(1)),
                          second = getReals(b[1]);
  if (first.empty() || second.empty())
    return {};
  for (auto [left, right] : llvm::zip_equal(first, second))
    if (!(left * right).isNormal())
      return {};
  return b.mul(inner->getOperand(0), b.mul(inner->getOperand(1), b[1]));
}

static Value dropInner(MathBuilder &b, Operation *op) {
  if (Operation *inner = b[0].getDefiningOp();
      inner && inner->getName() == op->getName())
    return b[0];
  Value negated = isa<math::AbsFOp>(op) ? getNegated(b[0]) : Value();
  return negated ? b.abs(negated) : Value();
}

/// Only for HLSL's `pow`, whose precision is that of `exp2` and `log2`.
static Value spellOutPower(MathBuilder &b, math::PowFOp op) {
  if (!bitEnumContainsAny(op.getFastmath(), FastMathFlags::afn))
    return {};
  if (isReal(b[1], 1))
    return b[0];
  if (isReal(b[1], 2))
    return b.mul(b[0], b[0]);
  if (isReal(b[1], 0.5))
    return b.make<math::SqrtOp>(b[0]);
  return isReal(b[0], 2) ? b.make<math::Exp2Op>(b[1]) : Value();
}

/// A bool that becomes a float is one of two constants.
static Value convertBool(MathBuilder &b, Operation *op) {
  Value flag = getWidenedBool(b[0]);
  return flag ? b.convert<arith::UIToFPOp>(op->getResult(0).getType(), flag)
              : Value();
}

static Value passOnNaN(MathBuilder &b) {
  for (Value operand : {b[0], b[1]})
    if (auto known = getUniformConstant<FloatAttr>(operand);
        known && known.getValue().isNaN())
      return operand;
  return {};
}

void hlslres::populateFloatPeepholes(RewritePatternSet &patterns) {
  FormulaFamily::onConstants("drop-zero", patterns)
      .add<arith::AddFOp, arith::SubFOp>(dropZero);
  FormulaFamily::onConstants("pass-on-nan", patterns)
      .add<arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::DivFOp>(
          passOnNaN);
  FormulaFamily::onConstants("multiply-by-zero", patterns)
      .add<arith::MulFOp>(multiplyByZero);
  FormulaFamily{"shorten-mad", patterns}.add<MadOp>(shortenMad);
  FormulaFamily{"absorb-sign", patterns}
      .add<arith::AddFOp, arith::SubFOp>(absorbSignInSum)
      .add<arith::MulFOp, arith::DivFOp>(absorbSignInProduct)
      .add<arith::NegFOp>(absorbNegation);
  FormulaFamily::onConstants("multiply-by-reciprocal", patterns)
      .add<arith::DivFOp>(multiplyByReciprocal);
  FormulaFamily::onConstants("gather-factors", patterns)
      .add<arith::MulFOp>(gatherReals);
  FormulaFamily{"drop-repeated-function", patterns}
      .add<math::AbsFOp, SaturateOp>(dropInner);
  FormulaFamily::onConstants("spell-out-power", patterns)
      .add<math::PowFOp>(spellOutPower);
  FormulaFamily{"convert-bool", patterns}.add<arith::UIToFPOp, arith::SIToFPOp>(
      convertBool);
}
