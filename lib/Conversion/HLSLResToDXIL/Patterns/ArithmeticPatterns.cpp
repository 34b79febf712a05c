// Lowers scalar arithmetic to instructions and to dx.op calls.

#include "Emitter.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres::to_dxil {

/// DXIL knows only `fast` and its absence, which is HLSL's `precise`.
static bool isPrecise(Operation *op) {
  if (auto function = dyn_cast<CompoundMathOpInterface>(op))
    return function.getPrecise();
  auto fastMath = dyn_cast<arith::ArithFastMathInterface>(op);
  if (!fastMath)
    return false;
  arith::FastMathFlagsAttr flags = fastMath.getFastMathFlagsAttr();
  return !flags ||
         !bitEnumContainsAny(flags.getValue(), arith::FastMathFlags::reassoc |
                                                   arith::FastMathFlags::afn);
}

/// The type of the one result; null if it is a vector.
static Type getScalarResult(Emitter &e) {
  Type type = e.source->getResult(0).getType();
  if (isa<VectorType>(type))
    return {};
  return type.isIndex() ? e.i32 : type;
}

static LogicalResult declineVector(Emitter &e) {
  return e.rewriter.notifyMatchFailure(e.source, "it is not scalarized");
}

namespace {
enum class Form { Plain, Float, Division };
} // namespace

static LogicalResult lowerToInstruction(TypeID kind, Form form, Emitter &e) {
  Type type = getScalarResult(e);
  if (!type)
    return declineVector(e);
  // The validator refuses a constant zero divisor. Hardware gives all ones.
  if (form == Form::Division && getConstant(e.operands[1].front()) == 0)
    return e.replace(e.integer(type, -1));
  Value result = e.make(kind, type, e.flatten());
  if (form == Form::Float && !isPrecise(e.source)) {
    std::optional<NamedAttribute> &fast = e.info.fast;
    if (!fast)
      fast.emplace("fastmathFlags", LLVM::FastmathFlagsAttr::get(
                                        e.context, LLVM::FastmathFlags::fast));
    result.getDefiningOp()->setInherentAttr(fast->getName(), fast->getValue());
  }
  return e.replace(result);
}

template <typename From, typename To>
static void addInstruction(PatternFamily &family, Form form = Form::Plain) {
  family.add(From::getOperationName(), [form](Emitter &e) {
    return lowerToInstruction(TypeID::get<To>(), form, e);
  });
}

static LogicalResult lowerTruncF(arith::TruncFOp op, Emitter &e) {
  if (op.getRoundingmode())
    return e.rewriter.notifyMatchFailure(op, "DXIL has no rounding modes");
  return lowerToInstruction(TypeID::get<LLVM::FPTruncOp>(), Form::Plain, e);
}

static LogicalResult lowerTruncI(arith::TruncIOp, Emitter &e) {
  Type type = getScalarResult(e);
  if (!type)
    return declineVector(e);
  return e.replace(e.resize(e.operands[0].front(), type));
}

/// DXC converts no float to a bit.
template <typename From, typename To>
static LogicalResult lowerToInteger(From, Emitter &e) {
  if (getScalarResult(e) != e.i1)
    return lowerToInstruction(TypeID::get<To>(), Form::Plain, e);
  return e.replace(e.isNonZero(e.make<To>(e.i32, e.operands[0])));
}

/// Nor does it convert a bit as a signed number.
static LogicalResult lowerSIToFP(arith::SIToFPOp op, Emitter &e) {
  if (op.getIn().getType() != e.i1)
    return lowerToInstruction(TypeID::get<LLVM::SIToFPOp>(), Form::Plain, e);
  Value word = e.resize(e.operands[0].front(), e.i32, /*isSigned=*/true);
  return e.replace(e.make<LLVM::SIToFPOp>(op.getType(), word));
}

static LogicalResult lowerCmpI(arith::CmpIOp op, Emitter &e) {
  if (!getScalarResult(e))
    return declineVector(e);
  // Both dialects number their predicates alike.
  Value result = LLVM::ICmpOp::create(
      e.rewriter, e.loc, LLVM::ICmpPredicate(op.getPredicate()),
      e.operands[0].front(), e.operands[1].front());
  return e.replace(result);
}

static LogicalResult lowerCmpF(arith::CmpFOp op, Emitter &e) {
  if (!getScalarResult(e))
    return declineVector(e);
  if (op.getPredicate() == arith::CmpFPredicate::AlwaysFalse ||
      op.getPredicate() == arith::CmpFPredicate::AlwaysTrue)
    return e.replace(
        e.bit(op.getPredicate() == arith::CmpFPredicate::AlwaysTrue));
  // Never `fast`: shaders test for NaN with comparisons.
  Value result = LLVM::FCmpOp::create(
      e.rewriter, e.loc, LLVM::FCmpPredicate(op.getPredicate()),
      e.operands[0].front(), e.operands[1].front());
  return e.replace(result);
}

static LogicalResult lowerSelect(arith::SelectOp, Emitter &e) {
  ValueRange conditions = e.operands[0];
  Values lanes;
  for (auto [lane, ifTrue] : llvm::enumerate(e.operands[1]))
    lanes.push_back(e.select(conditions[lane % conditions.size()], ifTrue,
                             e.operands[2][lane]));
  return e.replace(lanes);
}

template <typename OpT>
static LogicalResult lowerIndexCast(OpT, Emitter &e) {
  Type type = getScalarResult(e);
  if (!type)
    return declineVector(e);
  return e.replace(e.resize(e.operands[0].front(), type,
                            std::is_same_v<OpT, arith::IndexCastOp>));
}

static LogicalResult verifyOverload(const dxil::IntrinsicInfo &info,
                                    Emitter &e) {
  if (!getScalarResult(e))
    return declineVector(e);
  Type overload = info.overloadOperand < 0
                      ? getScalarResult(e)
                      : e.operands[info.overloadOperand].front().getType();
  if (!info.overloads.empty() && !info.hasOverload(overload))
    return e.rewriter.notifyMatchFailure(e.source, "there is no overload");
  return success();
}

static LogicalResult lowerToCall(TypeID kind, const dxil::IntrinsicInfo &info,
                                 Emitter &e) {
  if (failed(verifyOverload(info, e)))
    return failure();
  Value result = e.make(kind, getScalarResult(e), e.flatten());
  if (isPrecise(e.source))
    result.getDefiningOp()->setAttr(dxil::DXILDialect::preciseAttrName,
                                    e.rewriter.getUnitAttr());
  return e.replace(result);
}

template <typename To>
static LogicalResult lowerToCall(Emitter &e) {
  return lowerToCall(TypeID::get<To>(), To::getInfo(), e);
}

template <typename From, typename To>
static void addCall(PatternFamily &family) {
  family.add(From::getOperationName(), lowerToCall<To>);
}

static LogicalResult lowerFma(math::FmaOp op, Emitter &e) {
  return op.getType().isF64() ? lowerToCall<dxil::FmaOp>(e)
                              : lowerToCall<dxil::FMadOp>(e);
}

static LogicalResult lowerDot(DotOp, Emitter &e) {
  size_t lanes = e.operands[0].size();
  return lanes == 2   ? lowerToCall<dxil::Dot2Op>(e)
         : lanes == 3 ? lowerToCall<dxil::Dot3Op>(e)
                      : lowerToCall<dxil::Dot4Op>(e);
}

static LogicalResult lowerPackedDot(PackedDotOp op, Emitter &e) {
  Value operands[] = {e.scalar(op.getSum()), e.scalar(op.getLhs()),
                      e.scalar(op.getRhs())};
  return e.replace(op.getIsSigned()
                       ? e.make<dxil::Dot4AddI8Op>(e.i32, operands)
                       : e.make<dxil::Dot4AddU8Op>(e.i32, operands));
}

static LogicalResult lowerCountBits(math::CtPopOp op, Emitter &e) {
  if (failed(verifyOverload(dxil::CountBitsOp::getInfo(), e)))
    return failure();
  return e.replace(
      e.resize(e.make<dxil::CountBitsOp>(e.i32, e.operands[0]), op.getType()));
}

/// DXIL answers -1 where LLVM answers the width.
template <typename From, typename To>
static LogicalResult lowerCountZeros(From op, Emitter &e) {
  if (failed(verifyOverload(To::getInfo(), e)))
    return failure();
  Value width = e.word(op.getType().getIntOrFloatBitWidth());
  Value count =
      e.make<dxil::UMinOp>(e.i32, {e.make<To>(e.i32, e.operands[0]), width});
  return e.replace(e.resize(count, op.getType()));
}

/// DXIL counts from the highest bit, HLSL from the lowest.
static LogicalResult lowerFirstBitHigh(FirstBitHighOp op, Emitter &e) {
  if (failed(verifyOverload(dxil::FirstBitHighOp::getInfo(), e)))
    return failure();
  Value value = e.operands[0].front(), none = e.word(-1);
  Value above = op.getIsSigned()
                    ? e.make<dxil::FirstBitSignedHighOp>(e.i32, value)
                    : e.make<dxil::FirstBitHighOp>(e.i32, value);
  Value highest = e.word(value.getType().getIntOrFloatBitWidth() - 1);
  Value number = e.make<LLVM::SubOp>(e.i32, {highest, above});
  return e.replace(e.select(e.isEqual(above, none), none, number));
}

static LogicalResult lowerSplitDouble(SplitDoubleOp op, Emitter &e) {
  if (!getScalarResult(e))
    return declineVector(e);
  e.rewriter.replaceOp(op, e.splitWords(e.operands[0]));
  return success();
}

static void addInstructions(PatternFamily family) {
  addInstruction<arith::AddIOp, LLVM::AddOp>(family);
  addInstruction<arith::SubIOp, LLVM::SubOp>(family);
  addInstruction<arith::MulIOp, LLVM::MulOp>(family);
  addInstruction<arith::DivUIOp, LLVM::UDivOp>(family, Form::Division);
  addInstruction<arith::DivSIOp, LLVM::SDivOp>(family, Form::Division);
  addInstruction<arith::RemUIOp, LLVM::URemOp>(family, Form::Division);
  addInstruction<arith::RemSIOp, LLVM::SRemOp>(family, Form::Division);
  addInstruction<arith::AndIOp, LLVM::AndOp>(family);
  addInstruction<arith::OrIOp, LLVM::OrOp>(family);
  addInstruction<arith::XOrIOp, LLVM::XOrOp>(family);
  addInstruction<arith::ShLIOp, LLVM::ShlOp>(family);
  addInstruction<arith::ShRUIOp, LLVM::LShrOp>(family);
  addInstruction<arith::ShRSIOp, LLVM::AShrOp>(family);
  addInstruction<arith::NegFOp, LLVM::FNegOp>(family, Form::Float);
  addInstruction<arith::AddFOp, LLVM::FAddOp>(family, Form::Float);
  addInstruction<arith::SubFOp, LLVM::FSubOp>(family, Form::Float);
  addInstruction<arith::MulFOp, LLVM::FMulOp>(family, Form::Float);
  addInstruction<arith::DivFOp, LLVM::FDivOp>(family, Form::Float);
  addInstruction<arith::RemFOp, LLVM::FRemOp>(family, Form::Float);
  addInstruction<arith::ExtUIOp, LLVM::ZExtOp>(family);
  addInstruction<arith::ExtSIOp, LLVM::SExtOp>(family);
  addInstruction<arith::ExtFOp, LLVM::FPExtOp>(family);
  addInstruction<arith::UIToFPOp, LLVM::UIToFPOp>(family);
  addInstruction<arith::BitcastOp, LLVM::BitcastOp>(family);
  family.add(lowerTruncF, lowerTruncI, lowerSIToFP,
             lowerToInteger<arith::FPToUIOp, LLVM::FPToUIOp>,
             lowerToInteger<arith::FPToSIOp, LLVM::FPToSIOp>, lowerCmpI,
             lowerCmpF, lowerSelect, lowerIndexCast<arith::IndexCastOp>,
             lowerIndexCast<arith::IndexCastUIOp>);
}

static void addCalls(PatternFamily family) {
  addCall<arith::MaxNumFOp, dxil::FMaxOp>(family);
  addCall<arith::MinNumFOp, dxil::FMinOp>(family);
  addCall<arith::MaxSIOp, dxil::SMaxOp>(family);
  addCall<arith::MinSIOp, dxil::SMinOp>(family);
  addCall<arith::MaxUIOp, dxil::UMaxOp>(family);
  addCall<arith::MinUIOp, dxil::UMinOp>(family);
  addCall<math::AbsFOp, dxil::FAbsOp>(family);
  addCall<math::CosOp, dxil::CosOp>(family);
  addCall<math::SinOp, dxil::SinOp>(family);
  addCall<math::TanOp, dxil::TanOp>(family);
  addCall<math::AcosOp, dxil::AcosOp>(family);
  addCall<math::AsinOp, dxil::AsinOp>(family);
  addCall<math::AtanOp, dxil::AtanOp>(family);
  addCall<math::CoshOp, dxil::CoshOp>(family);
  addCall<math::SinhOp, dxil::SinhOp>(family);
  addCall<math::TanhOp, dxil::TanhOp>(family);
  addCall<math::Exp2Op, dxil::Exp2Op>(family);
  addCall<math::Log2Op, dxil::Log2Op>(family);
  addCall<math::SqrtOp, dxil::SqrtOp>(family);
  addCall<math::RsqrtOp, dxil::RsqrtOp>(family);
  addCall<math::RoundEvenOp, dxil::RoundEvenOp>(family);
  addCall<math::FloorOp, dxil::FloorOp>(family);
  addCall<math::CeilOp, dxil::CeilOp>(family);
  addCall<math::TruncOp, dxil::TruncOp>(family);
  addCall<math::IsNaNOp, dxil::IsNaNOp>(family);
  addCall<math::IsInfOp, dxil::IsInfOp>(family);
  addCall<math::IsFiniteOp, dxil::IsFiniteOp>(family);
  addCall<math::IsNormalOp, dxil::IsNormalOp>(family);
  addCall<SaturateOp, dxil::SaturateOp>(family);
  addCall<FracOp, dxil::FracOp>(family);
  addCall<MadOp, dxil::FMadOp>(family);
  addCall<ReverseBitsOp, dxil::ReverseBitsOp>(family);
  addCall<FirstBitLowOp, dxil::FirstBitLowOp>(family);
  addCall<F16ToF32Op, dxil::F16ToF32Op>(family);
  addCall<F32ToF16Op, dxil::F32ToF16Op>(family);
  addCall<MaskedDifferencesOp, dxil::MsadOp>(family);
  addCall<MakeDoubleOp, dxil::MakeDoubleOp>(family);
  family.add(lowerFma, lowerDot, lowerPackedDot, lowerCountBits,
             lowerFirstBitHigh, lowerSplitDouble,
             lowerCountZeros<math::CountLeadingZerosOp, dxil::FirstBitHighOp>,
             lowerCountZeros<math::CountTrailingZerosOp, dxil::FirstBitLowOp>);
}

void populateArithmeticPatterns(const DXILTypeConverter &converter,
                                RewritePatternSet &patterns) {
  addInstructions(PatternFamily("dxil-instruction", converter, patterns));
  addCalls(PatternFamily("dxil-math", converter, patterns));
}

} // namespace mlir::hlslres::to_dxil
