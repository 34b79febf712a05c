// Writes the formulas of dxil-expand-math.

#include "MathBuilder.h"

#include "HLSLRes/Dialect/HLSLRes/Ops.h"

namespace mlir::hlslres::to_dxil {

MathBuilder::MathBuilder(Operation *source, PatternRewriter &rewriter)
    : ImplicitLocOpBuilder(source->getLoc(), rewriter), source(source) {
  using Flags = arith::FastMathFlags;
  // The functions of hlslres are never `precise`.
  Flags value =
      Flags::reassoc | Flags::nsz | Flags::arcp | Flags::contract | Flags::afn;
  if (auto op = dyn_cast<arith::ArithFastMathInterface>(source)) {
    arith::FastMathFlagsAttr own = op.getFastMathFlagsAttr();
    value = own ? own.getValue() & value : Flags::none;
  }
  // On a power, `afn` only chooses HLSL's meaning, even where it is `precise`.
  if (isa<math::PowFOp>(source) && value == Flags::afn)
    value = Flags::none;
  flags = arith::FastMathFlagsAttr::get(getContext(), value);
}

void MathBuilder::makePrecise() {
  flags =
      arith::FastMathFlagsAttr::get(getContext(), arith::FastMathFlags::none);
}

Value MathBuilder::real(double value) {
  return arith::ConstantOp::create(
      *this, getFloatAttr(getElementTypeOrSelf(source->getOperand(0)), value));
}

Value MathBuilder::integer(Value like, int64_t value) {
  APInt bits(like.getType().getIntOrFloatBitWidth(), value, /*isSigned=*/true,
             /*implicitTrunc=*/true);
  return arith::ConstantOp::create(*this, getIntegerAttr(like.getType(), bits));
}

Value MathBuilder::make(StringRef name, Type type, ValueRange operands) {
  Operation *op =
      OpBuilder::create(OperationState(getLoc(), name, operands, type));
  if (auto fastMath = dyn_cast<arith::ArithFastMathInterface>(op))
    op->setAttr(fastMath.getFastMathAttrName(), flags);
  return op->getResult(0);
}

Value MathBuilder::compare(arith::CmpFPredicate predicate, Value x, Value y) {
  return arith::CmpFOp::create(*this, predicate, x, y);
}

Value MathBuilder::isNonZero(Value value) {
  return arith::CmpIOp::create(*this, arith::CmpIPredicate::ne, value,
                               integer(value, 0));
}

Value MathBuilder::select(Value condition, Value ifTrue, Value ifFalse) {
  return arith::SelectOp::create(*this, condition, ifTrue, ifFalse);
}

static Value copySignBit(MathBuilder &b, Value size, Value sign) {
  int64_t bit = int64_t(1) << (size.getType().getIntOrFloatBitWidth() - 1);
  Value rest = b.make<arith::AndIOp>(size, b.integer(size, bit - 1));
  return b.make<arith::OrIOp>(
      rest, b.make<arith::AndIOp>(sign, b.integer(sign, bit)));
}

Value MathBuilder::copySign(Value size, Value sign) {
  Type type = size.getType();
  if (type.isF64()) {
    auto words = SplitDoubleOp::create(*this, size);
    Value high = copySignBit(*this, words.getHigh(),
                             SplitDoubleOp::create(*this, sign).getHigh());
    return make(MakeDoubleOp::getOperationName(), type, {words.getLow(), high});
  }
  Type bits = getIntegerType(type.getIntOrFloatBitWidth());
  Value sizeBits = convert<arith::BitcastOp>(bits, size);
  Value signBits = convert<arith::BitcastOp>(bits, sign);
  return convert<arith::BitcastOp>(type,
                                   copySignBit(*this, sizeBits, signBits));
}

MathBuilder::Lanes MathBuilder::split(Value vector) {
  if (!isa<VectorType>(vector.getType()))
    return {vector};
  Lanes lanes;
  for (int64_t lane : llvm::seq(getNumParts(vector.getType())))
    lanes.push_back(vector::ExtractOp::create(*this, vector, lane));
  return lanes;
}

Value MathBuilder::join(const Lanes &lanes) {
  if (lanes.size() == 1)
    return lanes[0];
  return vector::FromElementsOp::create(
      *this, VectorType::get(lanes.size(), lanes[0].getType()), lanes);
}

static bool isConstant(Value vector) {
  auto isKnown = [](Value value) { return matchPattern(value, m_Constant()); };
  auto lanes = vector.getDefiningOp<vector::FromElementsOp>();
  return lanes ? llvm::all_of(lanes.getElements(), isKnown) : isKnown(vector);
}

bool MathBuilder::callsDot(Value x, Value y) {
  return isa<VectorType>(x.getType()) && !getElementTypeOrSelf(x).isF64() &&
         !(isConstant(x) && isConstant(y));
}

Value MathBuilder::dot(Value x, Value y) {
  if (callsDot(x, y))
    return make(DotOp::getOperationName(), getElementTypeOrSelf(x), {x, y});
  Lanes left = split(x), right = split(y);
  Value sum = mul(left[0], right[0]);
  for (size_t lane = 1; lane < left.size(); ++lane)
    sum = add(sum, mul(left[lane], right[lane]));
  return sum;
}

namespace {
struct ExpansionPattern : RewritePattern {
  ExpansionPattern(StringRef opName, MLIRContext *context,
                   ExpansionFamily::Formula formula)
      : RewritePattern(opName, /*benefit=*/1, context), formula(formula) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (op->hasTrait<OpTrait::Elementwise>() &&
        !op->getOperand(0).getType().isIntOrFloat())
      return rewriter.notifyMatchFailure(op, "it is not scalarized");
    MathBuilder builder(op, rewriter);
    MathBuilder::Lanes results = formula(builder);
    if (results.empty())
      return rewriter.notifyMatchFailure(op, "DXIL has it for this type");
    rewriter.replaceOp(op, results);
    return success();
  }

  ExpansionFamily::Formula formula;
};
} // namespace

void ExpansionFamily::add(StringRef opName, Formula formula) {
  auto pattern = std::make_unique<ExpansionPattern>(
      opName, patterns.getContext(), formula);
  pattern->setDebugName(label);
  patterns.add(std::move(pattern));
}

} // namespace mlir::hlslres::to_dxil
