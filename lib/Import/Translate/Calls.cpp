// Imports the calls that are one operation each: math, waves and barriers.

#include "FunctionImporter.h"
#include "Import/Prepare/Operations.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"

namespace mlir::hlslres::importer {
namespace {

struct Call {
  FunctionImporter &function;
  ImplicitLocOpBuilder &builder;
  llvm::CallInst &input;
  ArrayRef<Type> types;
  SmallVector<Value, 3> operands;
};

struct Rule {
  /// An operation's name, or a generic intrinsic's without its types.
  StringLiteral name;
  /// As for ir::hasSignature.
  StringLiteral signature;
  Values (*translate)(Call &);
};

/// For an operation that takes the call's operands and gives its results.
template <typename Op>
Values direct(Call &call) {
  size_t numResults = Op::template hasTrait<OpTrait::ZeroResults>() ? 0
                      : Op::template hasTrait<OpTrait::OneResult>() ? 1
                                                                    : 2;
  if (call.types.size() != numResults)
    return {};
  Operation *op = Op::create(call.builder, call.types, call.operands);
  if (auto fastMath = dyn_cast<arith::ArithFastMathInterface>(op))
    op->setAttr(fastMath.getFastMathAttrName(),
                arith::FastMathFlagsAttr::get(op->getContext(),
                                              getFastMathFlags(call.input)));
  else if (auto function = dyn_cast<CompoundMathOpInterface>(op))
    function.setPrecise(getFastMathFlags(call.input) ==
                        arith::FastMathFlags::none);
  return op->getResults();
}

/// Without `afn` it would be C's pow, which takes a negative base.
Values power(Call &call) {
  return {math::PowFOp::create(call.builder, call.operands[0], call.operands[1],
                               getFastMathFlags(call.input) |
                                   arith::FastMathFlags::afn)};
}

/// For an operation whose builder takes these constants and then one operand.
template <typename Op, auto... Leading>
Values unary(Call &call) {
  return {Op::create(call.builder, Leading..., call.operands[0])};
}

template <WaveReduction Kind, bool IsPrefix = false>
Values reduce(Call &call) {
  WaveReduction kind = Kind;
  if (detail::isFloats(call.operands[0].getType()))
    kind = kind == WaveReduction::SMin   ? WaveReduction::FMin
           : kind == WaveReduction::SMax ? WaveReduction::FMax
                                         : kind;
  return {WaveReduceOp::create(call.builder, kind, call.operands[0], IsPrefix)};
}

template <bool IsPrefix>
Values countLanes(Call &call) {
  return {WaveCountBitsOp::create(call.builder, call.operands[0], IsPrefix)};
}

Values ballot(Call &call) {
  Value words = WaveBallotOp::create(
      call.builder, VectorType::get(4, call.builder.getI32Type()),
      call.operands[0]);
  if (call.types.size() == 1)
    return {words};
  return vector::ToElementsOp::create(call.builder, words).getResults();
}

template <SystemValue Kind>
Values systemValue(Call &call) {
  Value value = SystemValueOp::create(call.builder, Kind);
  if (call.operands.empty())
    return {value};
  auto *axis = dyn_cast<llvm::ConstantInt>(call.input.getArgOperand(0));
  OpFoldResult position;
  if (axis)
    position = call.builder.getIndexAttr(axis->getLimitedValue(2));
  else
    position = call.builder.createOrFold<arith::IndexCastUIOp>(
        call.builder.getIndexType(), call.operands[0]);
  return {vector::ExtractOp::create(call.builder, value, position)};
}

template <bool OrdersGroup, bool OrdersDevice, bool Waits>
Values barrier(Call &call) {
  auto when = [](bool isSet, BarrierFlags flag) {
    return isSet ? flag : BarrierFlags::None;
  };
  BarrierOp::create(call.builder,
                    when(OrdersGroup, BarrierFlags::GroupMemory) |
                        when(OrdersDevice, BarrierFlags::DeviceMemory) |
                        when(Waits, BarrierFlags::GroupSync));
  return {};
}

template <Axis Along, auto... Precision>
Values derivative(Call &call) {
  DerivativePrecisionAttr precision;
  ((precision =
        DerivativePrecisionAttr::get(call.builder.getContext(), Precision)),
   ...);
  return {
      DerivativeOp::create(call.builder, Along, call.operands[0], precision)};
}

Values discard(Call &call) {
  DiscardOp::create(call.builder, call.operands.empty()
                                      ? call.function.getConstant(
                                            call.builder.getBoolAttr(true))
                                      : call.operands[0]);
  return {};
}

template <bool IsSigned>
Values firstBitHigh(Call &call) {
  return {FirstBitHighOp::create(call.builder, call.operands[0], IsSigned)};
}

Values specConstant(Call &call) {
  TypedAttr value;
  if (!matchPattern(call.operands[1], m_Constant(&value)))
    return {};
  return {SpecConstantOp::create(
      call.builder,
      cast<llvm::ConstantInt>(call.input.getArgOperand(0))->getZExtValue(),
      value)};
}

using Precision = DerivativePrecision;

constexpr Rule rules[] = {
    {"llvm.abs", "T.", unary<math::AbsIOp>},
    {"llvm.acos", "T", direct<math::AcosOp>},
    {"llvm.asin", "T", direct<math::AsinOp>},
    {"llvm.atan", "T", direct<math::AtanOp>},
    {"llvm.bitreverse", "T", direct<ReverseBitsOp>},
    {"llvm.ceil", "T", direct<math::CeilOp>},
    {"llvm.cos", "T", direct<math::CosOp>},
    {"llvm.cosh", "T", direct<math::CoshOp>},
    {"llvm.ctpop", "T", direct<math::CtPopOp>},
    {"llvm.exp", "T", direct<math::ExpOp>},
    {"llvm.exp2", "T", direct<math::Exp2Op>},
    {"llvm.fabs", "T", direct<math::AbsFOp>},
    {"llvm.floor", "T", direct<math::FloorOp>},
    {"llvm.fma", "TTT", direct<math::FmaOp>},
    {"llvm.fmuladd", "TTT", direct<MadOp>},
    {"llvm.log", "T", direct<math::LogOp>},
    {"llvm.log10", "T", direct<math::Log10Op>},
    {"llvm.log2", "T", direct<math::Log2Op>},
    {"llvm.maximumnum", "TT", direct<arith::MaxNumFOp>},
    {"llvm.maxnum", "TT", direct<arith::MaxNumFOp>},
    {"llvm.minimumnum", "TT", direct<arith::MinNumFOp>},
    {"llvm.minnum", "TT", direct<arith::MinNumFOp>},
    {"llvm.nearbyint", "T", direct<math::RoundEvenOp>},
    {"llvm.pow", "TT", power},
    {"llvm.rint", "T", direct<math::RoundEvenOp>},
    {"llvm.round", "T", direct<math::RoundOp>},
    {"llvm.roundeven", "T", direct<math::RoundEvenOp>},
    {"llvm.sin", "T", direct<math::SinOp>},
    {"llvm.sinh", "T", direct<math::SinhOp>},
    {"llvm.smax", "TT", direct<arith::MaxSIOp>},
    {"llvm.smin", "TT", direct<arith::MinSIOp>},
    {"llvm.sqrt", "T", direct<math::SqrtOp>},
    {"llvm.tan", "T", direct<math::TanOp>},
    {"llvm.tanh", "T", direct<math::TanhOp>},
    {"llvm.trunc", "T", direct<math::TruncOp>},
    {"llvm.umax", "TT", direct<arith::MaxUIOp>},
    {"llvm.umin", "TT", direct<arith::MinUIOp>},

    {"asdouble", "nS", direct<MakeDoubleOp>},
    {"cross", "TT", direct<CrossOp>},
    {"dot", "fS", direct<DotOp>},
    {"f16tof32", "n", direct<F16ToF32Op>},
    {"f32tof16", "f", direct<F32ToF16Op>},
    {"firstbitlow", "n", direct<FirstBitLowOp>},
    {"firstbitshigh", "n", firstBitHigh<true>},
    {"firstbituhigh", "n", firstBitHigh<false>},
    {"frac", "T", direct<FracOp>},
    {"isinf", "f", direct<math::IsInfOp>},
    {"isnan", "f", direct<math::IsNaNOp>},
    {"length", "f", direct<LengthOp>},
    {"lerp", "TTT", direct<LerpOp>},
    {"normalize", "T", direct<NormalizeOp>},
    {"reflect", "TT", direct<ReflectOp>},
    {"refract", "TTF", direct<RefractOp>},
    {"rsqrt", "T", direct<math::RsqrtOp>},
    {"saturate", "T", direct<SaturateOp>},
    {"smoothstep", "TTT", direct<SmoothstepOp>},
    {"splitdouble", "f", direct<SplitDoubleOp>},

    {"flattened.thread.id.in.group", "", systemValue<SystemValue::GroupIndex>},
    {"group.id", "i", systemValue<SystemValue::GroupId>},
    {"thread.id", "i", systemValue<SystemValue::DispatchThreadId>},
    {"thread.id.in.group", "i", systemValue<SystemValue::GroupThreadId>},
    {"spec.constant", "cT", specConstant},
    {"discard", "", discard},
    {"discard", "b", discard},
    {"ddx", "T", derivative<Axis::X>},
    {"ddx.coarse", "T", derivative<Axis::X, Precision::Coarse>},
    {"ddx.fine", "T", derivative<Axis::X, Precision::Fine>},
    {"ddy", "T", derivative<Axis::Y>},
    {"ddy.coarse", "T", derivative<Axis::Y, Precision::Coarse>},
    {"ddy.fine", "T", derivative<Axis::Y, Precision::Fine>},

    {"all.memory.barrier", "", barrier<true, true, false>},
    {"all.memory.barrier.with.group.sync", "", barrier<true, true, true>},
    {"device.memory.barrier", "", barrier<false, true, false>},
    {"device.memory.barrier.with.group.sync", "", barrier<false, true, true>},
    {"group.memory.barrier", "", barrier<true, false, false>},
    {"group.memory.barrier.with.group.sync", "", barrier<true, false, true>},

    {"quad.read.across.diagonal", "T",
     unary<QuadReadAcrossOp, QuadDirection::Diagonal>},
    {"quad.read.across.x", "T", unary<QuadReadAcrossOp, QuadDirection::X>},
    {"quad.read.across.y", "T", unary<QuadReadAcrossOp, QuadDirection::Y>},
    {"quad.readlane", "Ti", direct<QuadReadLaneOp>},
    {"wave.active.countbits", "b", countLanes<false>},
    {"wave.all", "b", unary<WaveVoteOp, WaveVote::All>},
    {"wave.all.equal", "x", direct<WaveAllEqualOp>},
    {"wave.any", "b", unary<WaveVoteOp, WaveVote::Any>},
    {"wave.ballot", "b", ballot},
    {"wave.get.lane.count", "", systemValue<SystemValue::LaneCount>},
    {"wave.getlaneindex", "", systemValue<SystemValue::LaneIndex>},
    {"wave.guard", "", direct<ConvergenceGuardOp>},
    {"wave.is.first.lane", "", direct<WaveIsFirstLaneOp>},
    {"wave.prefix.bit.count", "b", countLanes<true>},
    {"wave.prefix.product", "T", reduce<WaveReduction::Product, true>},
    {"wave.prefix.sum", "T", reduce<WaveReduction::Sum, true>},
    {"wave.product", "T", reduce<WaveReduction::Product>},
    {"wave.readfirstlane", "T", direct<WaveReadFirstLaneOp>},
    {"wave.readlane", "Ti", direct<WaveReadLaneOp>},
    {"wave.reduce.and", "T", reduce<WaveReduction::And>},
    {"wave.reduce.max", "T", reduce<WaveReduction::SMax>},
    {"wave.reduce.min", "T", reduce<WaveReduction::SMin>},
    {"wave.reduce.or", "T", reduce<WaveReduction::Or>},
    {"wave.reduce.sum", "T", reduce<WaveReduction::Sum>},
    {"wave.reduce.umax", "T", reduce<WaveReduction::UMax>},
    {"wave.reduce.umin", "T", reduce<WaveReduction::UMin>},
    {"wave.reduce.xor", "T", reduce<WaveReduction::Xor>},
};

} // namespace

std::optional<Values> translateCall(FunctionImporter &function,
                                    llvm::CallInst &input,
                                    ArrayRef<Type> types) {
  StringRef name = input.getIntrinsicID()
                       ? llvm::Intrinsic::getBaseName(input.getIntrinsicID())
                       : ir::getOperationName(&input);
  for (const Rule &rule : rules) {
    if (rule.name != name || !ir::hasSignature(input, rule.signature))
      continue;
    Call call{function, function.builder, input, types, {}};
    for (llvm::Value *operand : input.args())
      call.operands.push_back(function.get(operand));
    return rule.translate(call);
  }
  return translateFormula(function, input, name, types);
}

} // namespace mlir::hlslres::importer
