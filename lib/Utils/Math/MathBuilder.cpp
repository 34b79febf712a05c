// Writes arithmetic on scalars and vectors.

#include "MathBuilder.h"

#include "Utils/Labels.h"
#include "Utils/Simplify/OpFacts.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::hlslres;
using arith::FastMathFlags;

/// Where the commonest float operations keep their flags, which saves a search
/// for their interface. Null for any other.
static arith::FastMathFlagsAttr *findCommonFlags(Operation *op) {
  return TypeSwitch<Operation *, arith::FastMathFlagsAttr *>(op)
      .Case<arith::MulFOp, arith::AddFOp, arith::SubFOp, arith::DivFOp>(
          [](auto real) { return &real.getProperties().fastmath; })
      .Default(nullptr);
}

FastMathFlags hlslres::getFastMath(Operation *op) {
  // Shaders rely on NaN and infinity, whatever the flags say.
  FastMathFlags all = FastMathFlags::reassoc | FastMathFlags::nsz |
                      FastMathFlags::arcp | FastMathFlags::contract |
                      FastMathFlags::afn;
  if (arith::FastMathFlagsAttr *own = findCommonFlags(op); own && *own)
    return own->getValue() & all;
  if (op->getPropertiesStorageSize() == 0 ||
      isa<vector::ExtractOp, vector::ShuffleOp, vector::InsertOp, arith::CmpIOp,
          arith::AddIOp>(op))
    return all;
  if (auto function = dyn_cast<CompoundMathOpInterface>(op))
    return function.getPrecise() ? FastMathFlags::none : all;
  auto stock = dyn_cast<arith::ArithFastMathInterface>(op);
  if (!stock)
    return all;
  arith::FastMathFlagsAttr own = stock.getFastMathFlagsAttr();
  FastMathFlags flags = own ? own.getValue() & all : FastMathFlags::none;
  // On a power, `afn` only chooses HLSL's meaning, even where it is `precise`.
  return isa<math::PowFOp>(op) && flags == FastMathFlags::afn
             ? FastMathFlags::none
             : flags;
}

static void setFastMath(Operation *op, FastMathFlags flags) {
  if (auto stock = dyn_cast<arith::ArithFastMathInterface>(op))
    op->setAttr(stock.getFastMathAttrName(),
                arith::FastMathFlagsAttr::get(op->getContext(), flags));
  else if (auto function = dyn_cast<CompoundMathOpInterface>(op))
    function.setPrecise(flags == FastMathFlags::none);
}

void hlslres::markPrecise(Operation *op) {
  auto power = dyn_cast<math::PowFOp>(op);
  setFastMath(op, power ? power.getFastmath() & FastMathFlags::afn
                        : FastMathFlags::none);
}

unsigned hlslres::getScalarBits(Type type) {
  type = getElementTypeOrSelf(type);
  return type.isIndex() ? 32 : type.getIntOrFloatBitWidth();
}

static bool holdsFloats(Value value) {
  return isa<FloatType>(getElementTypeOrSelf(value));
}

Value MathBuilder::constant(Type type, TypedAttr lane) {
  if (auto vector = dyn_cast<VectorType>(type))
    lane = DenseElementsAttr::get(vector, lane);
  return arith::ConstantOp::create(*this, lane);
}

Value MathBuilder::constant(Type type, const APInt &lane) {
  return constant(type, getIntegerAttr(getElementTypeOrSelf(type), lane));
}

Value MathBuilder::real(Value like, double value) {
  return constant(like.getType(),
                  getFloatAttr(getElementTypeOrSelf(like), value));
}

Value MathBuilder::integer(Value like, int64_t value) {
  Type scalar = getElementTypeOrSelf(like);
  return constant(like.getType(),
                  APInt(scalar.isIndex() ? 64 : getScalarBits(scalar), value,
                        /*isSigned=*/true, /*implicitTrunc=*/true));
}

Value MathBuilder::make(OperationName name, Type type, ValueRange operands) {
  Operation *op =
      insert(Operation::create(getLoc(), name, type, operands, NamedAttrList(),
                               /*properties=*/nullptr, {}, 0));
  if (op->getPropertiesStorageSize() == 0)
    return op->getResult(0);
  if (!flagsAttr || flagsAttr.getValue() != flags)
    flagsAttr = arith::FastMathFlagsAttr::get(getContext(), flags);
  if (arith::FastMathFlagsAttr *own = findCommonFlags(op))
    *own = flagsAttr;
  else
    setFastMath(op, flags);
  return op->getResult(0);
}

Value MathBuilder::resize(Type scalar, Value value, bool isSigned) {
  unsigned from = getScalarBits(value.getType()), to = getScalarBits(scalar);
  if (from >= to)
    return from == to ? value : convert<arith::TruncIOp>(scalar, value);
  return isSigned ? convert<arith::ExtSIOp>(scalar, value)
                  : convert<arith::ExtUIOp>(scalar, value);
}

Value MathBuilder::add(Value x, Value y) {
  return holdsFloats(x) ? make<arith::AddFOp>(x, y) : make<arith::AddIOp>(x, y);
}

Value MathBuilder::sub(Value x, Value y) {
  return holdsFloats(x) ? make<arith::SubFOp>(x, y) : make<arith::SubIOp>(x, y);
}

Value MathBuilder::mul(Value x, Value y) {
  return holdsFloats(x) ? make<arith::MulFOp>(x, y) : make<arith::MulIOp>(x, y);
}

Value MathBuilder::mad(Value x, Value y, Value sum) {
  if (!sum)
    return mul(x, y);
  return holdsFloats(x) ? make<MadOp>(x, y, sum) : add(mul(x, y), sum);
}

Value MathBuilder::isNonZero(Value value) {
  if (holdsFloats(value))
    return compare(Reals::UNE, value, real(value, 0));
  return getScalarBits(value.getType()) == 1
             ? value
             : compare(Integers::ne, value, integer(value, 0));
}

Value MathBuilder::isNegative(Value value) {
  return holdsFloats(value) ? compare(Reals::OLT, value, real(value, 0))
                            : compare(Integers::slt, value, integer(value, 0));
}

MathBuilder::Lanes MathBuilder::split(Value vector) {
  if (!isa<VectorType>(vector.getType()))
    return {vector};
  Lanes lanes;
  for (int64_t lane : llvm::seq(getNumParts(vector.getType())))
    lanes.push_back(vector::ExtractOp::create(*this, vector, lane));
  return lanes;
}

Value MathBuilder::join(ValueRange lanes) {
  if (lanes.size() == 1)
    return lanes[0];
  return vector::FromElementsOp::create(
      *this, VectorType::get(lanes.size(), lanes[0].getType()), lanes);
}

Value MathBuilder::shuffle(Value vector, ArrayRef<int64_t> lanes) {
  if (!isa<VectorType>(vector.getType()))
    return join(Lanes(lanes.size(), vector));
  if (lanes.size() == 1)
    return vector::ExtractOp::create(*this, vector, lanes[0]);
  return vector::ShuffleOp::create(*this, vector, vector, lanes);
}

namespace {
struct FormulaPattern : RewritePattern {
  FormulaPattern(StringRef opName, const FormulaFamily &family,
                 FormulaFamily::Formula formula)
      : RewritePattern(opName, /*benefit=*/1, family.patterns.getContext()),
        label(*this, family.label), formula(std::move(formula)),
        needsScalars(family.needsScalars), needsConstant(family.needsConstant) {
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (needsConstant && !mayReadConstant(op))
      return rewriter.notifyMatchFailure(op, "no operand is a constant");
    if (needsScalars && !op->getOperand(0).getType().isIntOrFloat() &&
        op->hasTrait<OpTrait::Elementwise>())
      return rewriter.notifyMatchFailure(op, "it is not scalarized");
    MathBuilder builder(op, rewriter);
    MathBuilder::Lanes results = formula(builder, op);
    if (results.empty())
      return rewriter.notifyMatchFailure(op, "the formula does not apply");
    rewriter.replaceOp(op, results);
    return success();
  }

  FamilyLabel label;
  FormulaFamily::Formula formula;
  bool needsScalars, needsConstant;
};
} // namespace

void FormulaFamily::add(StringRef opName, Formula formula) const {
  patterns.add<FormulaPattern>(opName, *this, std::move(formula));
}
