// The math dialect and HLSL's own functions, mostly as GLSL.std.450.

#include "Lowering.h"

#include "Conversion/HLSLResToSPIRV/Prepare/TargetEnv.h"

#include "mlir/Dialect/Math/IR/Math.h"

namespace mlir::hlslres::spirv_lowering {

// Vulkan's bit instructions take only 32-bit operands.

static std::pair<Value, Value> splitWords(Emitter &e, Value value) {
  Type words = e.getWordsLike(value.getType());
  Value low = e.convertInteger(value, words);
  Value high =
      e.apply<spirv::ShiftRightLogicalOp>({value, e.integer(words, 32)});
  return {low, e.convertInteger(high, words)};
}

static Value toWords(Emitter &e, Value value, bool isSigned = false) {
  return e.convertInteger(value, e.getWordsLike(value.getType()), isSigned);
}

/// Adds 32 to a bit's number, and leaves -1 as it is.
static Value inHighWord(Emitter &e, Value bit) {
  return e.apply<spirv::BitwiseOrOp>({bit, e.integer(bit.getType(), 32)});
}

static Value findLowestBit(Emitter &e, Value value) {
  if (getScalarWidth(value.getType()) <= 32)
    return e.apply<spirv::GLFindILsbOp>(toWords(e, value));
  auto [low, high] = splitWords(e, value);
  return e.apply<spirv::GLUMinOp>(
      {e.apply<spirv::GLFindILsbOp>(low),
       inHighWord(e, e.apply<spirv::GLFindILsbOp>(high))});
}

static Value findHighestBit(Emitter &e, Value value, bool isSigned) {
  Type type = value.getType();
  if (getScalarWidth(type) <= 32)
    return isSigned ? e.apply<spirv::GLFindSMsbOp>(toWords(e, value, true))
                    : e.apply<spirv::GLFindUMsbOp>(toWords(e, value));
  if (isSigned) {
    Value sign =
        e.apply<spirv::ShiftRightArithmeticOp>({value, e.integer(type, 63)});
    value = e.apply<spirv::BitwiseXorOp>({value, sign});
  }
  auto [low, high] = splitWords(e, value);
  return e.apply<spirv::GLSMaxOp>(
      {e.apply<spirv::GLFindUMsbOp>(low),
       inHighWord(e, e.apply<spirv::GLFindUMsbOp>(high))});
}

static Value countBits(Lowering &l) {
  if (getScalarWidth(l.resultType) <= 32)
    return l.convertInteger(
        l.apply<spirv::BitCountOp>(toWords(l, l.operands[0])), l.resultType);
  auto [low, high] = splitWords(l, l.operands[0]);
  Value count = l.apply<spirv::IAddOp>(
      {l.apply<spirv::BitCountOp>(low), l.apply<spirv::BitCountOp>(high)});
  return l.convertInteger(count, l.resultType);
}

static Value countLeadingZeros(Lowering &l) {
  Value bit = findHighestBit(l, l.operands[0], /*isSigned=*/false);
  Value top = l.integer(bit.getType(), getScalarWidth(l.resultType) - 1);
  return l.convertInteger(l.apply<spirv::ISubOp>({top, bit}), l.resultType);
}

static Value countTrailingZeros(Lowering &l) {
  Value bit = findLowestBit(l, l.operands[0]);
  Value width = l.integer(bit.getType(), getScalarWidth(l.resultType));
  return l.convertInteger(l.apply<spirv::GLUMinOp>({bit, width}), l.resultType);
}

static Value reverseBits(Lowering &l) {
  Type type = l.resultType;
  unsigned width = getScalarWidth(type);
  if (width <= 32) {
    Value word = l.apply<spirv::BitReverseOp>(toWords(l, l.operands[0]));
    if (width < 32)
      word = l.apply<spirv::ShiftRightLogicalOp>(
          {word, l.integer(word.getType(), 32 - width)});
    return l.convertInteger(word, type);
  }
  auto [low, high] = splitWords(l, l.operands[0]);
  auto reverse = [&](Value word) {
    return l.convertInteger(l.apply<spirv::BitReverseOp>(word), type);
  };
  Value top =
      l.apply<spirv::ShiftLeftLogicalOp>({reverse(low), l.integer(type, 32)});
  return l.apply<spirv::BitwiseOrOp>({top, reverse(high)});
}

static LogicalResult lowerFirstBitHigh(Lowering &l, FirstBitHighOp op) {
  return l.replace(findHighestBit(l, l.operands[0], op.getIsSigned()));
}

static Value widenHalf(Lowering &l) {
  Type pair = getVectorOf(l.builder.getF32Type(), 2);
  return l.mapLanes(l.operands[0], [&](Value word) {
    return l.extract(l.emit<spirv::GLUnpackHalf2x16Op>(pair, word), 0);
  });
}

static Value narrowToHalf(Lowering &l) {
  return l.mapLanes(l.operands[0], [&](Value value) {
    Value pair = l.construct({value, l.real(value.getType(), 0)});
    return l.emit<spirv::GLPackHalf2x16Op>(l.builder.getI32Type(), pair);
  });
}

static Value makeDouble(Lowering &l) {
  unsigned lanes = getNumLanes(l.resultType);
  SmallVector<Value, 4> doubles;
  for (unsigned lane : llvm::seq(lanes)) {
    Value pair = l.shuffle(l.operands[0], l.operands[1],
                           {int32_t(lane), int32_t(lanes + lane)});
    doubles.push_back(l.bitcast(pair, l.builder.getF64Type()));
  }
  return l.construct(doubles);
}

static LogicalResult lowerSplitDouble(Lowering &l, SplitDoubleOp) {
  SmallVector<Value, 4> low, high;
  for (Value value : l.extractAll(l.operands[0])) {
    Value pair = l.bitcast(value, getVectorOf(l.builder.getI32Type(), 2));
    low.push_back(l.extract(pair, 0));
    high.push_back(l.extract(pair, 1));
  }
  return l.replace({l.construct(low), l.construct(high)});
}

static Value saturate(Lowering &l) {
  return l.apply<spirv_ext::GLNClampOp>(
      {l.operands[0], l.real(l.resultType, 0), l.real(l.resultType, 1)});
}

/// Before Vulkan 1.3 only a target environment can promise the instruction.
static bool hasPackedDot(const ModuleState &state) {
  if (spirv::TargetEnvAttr target = findTargetEnv(state.module)) {
    spirv::TargetEnv environment(target);
    if (!environment.allows(spirv::Capability::DotProduct) ||
        !environment.allows(spirv::Capability::DotProductInput4x8BitPacked))
      return false;
    if (environment.allows(spirv::Extension::SPV_KHR_integer_dot_product) &&
        spirv_ext::allowsExtension(state.options.extensions,
                                   "SPV_KHR_integer_dot_product"))
      return true;
  }
  return state.version >= spirv::Version::V_1_6;
}

static LogicalResult lowerPackedDot(Lowering &l, PackedDotOp op) {
  Value sum = l.operands[2];
  if (hasPackedDot(l.state)) {
    NamedAttribute format = l.builder.getNamedAttr(
        "format", l.builder.getAttr<spirv::PackedVectorFormatAttr>(
                      spirv::PackedVectorFormat::PackedVectorFormat4x8Bit));
    Value dot = l.emit(op.getIsSigned() ? TypeID::get<spirv::SDotOp>()
                                        : TypeID::get<spirv::UDotOp>(),
                       l.resultType, l.operands.take_front(2), format);
    return l.replace(l.apply<spirv::IAddOp>({dot, sum}));
  }
  for (uint32_t first : {0, 8, 16, 24}) {
    auto getByte = [&](Value word) {
      return l.emit(op.getIsSigned() ? TypeID::get<spirv::BitFieldSExtractOp>()
                                     : TypeID::get<spirv::BitFieldUExtractOp>(),
                    l.resultType, {word, l.word(first), l.word(8)});
    };
    Value product = l.apply<spirv::IMulOp>(
        {getByte(l.operands[0]), getByte(l.operands[1])});
    sum = l.apply<spirv::IAddOp>({product, sum});
  }
  return l.replace(sum);
}

static LogicalResult lowerMaskedDifferences(Lowering &l, MaskedDifferencesOp) {
  Value sum = l.operands[2], zero = l.word(0);
  for (uint32_t first : {0, 8, 16, 24}) {
    auto getByte = [&](Value word) {
      return l.apply<spirv::BitFieldUExtractOp>(
          {word, l.word(first), l.word(8)});
    };
    Value wanted = getByte(l.operands[0]), found = getByte(l.operands[1]);
    Value distance =
        l.apply<spirv::GLSAbsOp>(l.apply<spirv::ISubOp>({found, wanted}));
    sum = l.apply<spirv::IAddOp>(
        {sum,
         l.select(l.test<spirv::IEqualOp>({wanted, zero}), zero, distance)});
  }
  return l.replace(sum);
}

void addIntrinsicPatterns(PatternTable &table) {
  table.setLabel("spirv-intrinsic");
  table.add(lowerPackedDot);
  table.add(lowerMaskedDifferences);
  table.addValue<SaturateOp>(saturate);
  table.addDirect<FracOp, spirv::GLFractOp>();
  table.addDirect<MadOp, spirv::GLFmaOp>();
  table.addDirect<LerpOp, spirv::GLFMixOp>();
  table.addDirect<SmoothstepOp, spirv_ext::GLSmoothStepOp>();
  table.addDirect<DotOp, spirv::DotOp>();
  table.addDirect<LengthOp, spirv::GLLengthOp>();
  table.addDirect<NormalizeOp, spirv::GLNormalizeOp>();
  table.addDirect<CrossOp, spirv::GLCrossOp>();
  table.addDirect<ReflectOp, spirv::GLReflectOp>();
  table.addDirect<RefractOp, spirv_ext::GLRefractOp>();
  table.addValue<ReverseBitsOp>(reverseBits);
  table.addValue<FirstBitLowOp>(
      [](Lowering &l) { return findLowestBit(l, l.operands[0]); });
  table.add(lowerFirstBitHigh);
  table.addValue<F16ToF32Op>(widenHalf);
  table.addValue<F32ToF16Op>(narrowToHalf);
  table.addValue<MakeDoubleOp>(makeDouble);
  table.add(lowerSplitDouble);
}

static Value copySign(Emitter &e, Value magnitude, Value sign) {
  Type type = magnitude.getType();
  unsigned width = getScalarWidth(type);
  Type bits = reshape(e.builder.getIntegerType(width), type);
  uint64_t signBit = uint64_t(1) << (width - 1);
  auto keep = [&](Value value, uint64_t mask) {
    return e.apply<spirv::BitwiseAndOp>(
        {e.bitcast(value, bits), e.integer(bits, mask)});
  };
  return e.bitcast(e.apply<spirv::BitwiseOrOp>(
                       {keep(magnitude, ~signBit), keep(sign, signBit)}),
                   type);
}

// GLSL's Round may take a half either way.
static Value roundAwayFromZero(Lowering &l) {
  Value value = l.operands[0];
  Value whole = l.apply<spirv_ext::GLTruncOp>(value);
  Value rest = l.apply<spirv::GLFAbsOp>(l.apply<spirv::FSubOp>({value, whole}));
  Value isFar =
      l.test<spirv::FOrdGreaterThanEqualOp>({rest, l.real(l.resultType, 0.5)});
  Value next =
      l.apply<spirv::FAddOp>({whole, l.apply<spirv::GLFSignOp>(value)});
  return l.select(isFar, next, whole);
}

static Value isFinite(Lowering &l) {
  return l.apply<spirv::LogicalNotOp>(
      l.apply<spirv::LogicalOrOp>({l.test<spirv::IsNanOp>(l.operands),
                                   l.test<spirv::IsInfOp>(l.operands)}));
}

static Value isNormal(Lowering &l) {
  Type type = l.operands[0].getType();
  APFloat least = APFloat::getSmallestNormalized(
      cast<FloatType>(getElementTypeOrSelf(type)).getFloatSemantics());
  Value isLarge = l.test<spirv::FOrdGreaterThanEqualOp>(
      {l.apply<spirv::GLFAbsOp>(l.operands),
       l.real(type, least.convertToDouble())});
  return l.apply<spirv::LogicalAndOp>({isLarge, isFinite(l)});
}

static Value absoluteInteger(Lowering &l) {
  return isBool(l.resultType) ? l.operands[0]
                              : l.apply<spirv::GLSAbsOp>(l.operands);
}

static Value log10(Lowering &l) {
  return l.apply<spirv::FMulOp>(
      {l.apply<spirv::GLLog2Op>(l.operands),
       l.real(l.resultType, llvm::numbers::ln2 / llvm::numbers::ln10)});
}

template <typename Op>
static Value emitDirect(Lowering &l) {
  return l.apply<Op>(l.operands);
}

static void addTranscendental(PatternTable &table, StringRef opName,
                              Value (*lower)(Lowering &)) {
  table.add(opName, [lower](Lowering &l) {
    if (getScalarWidth(l.resultType) == 64)
      return l.refuse("GLSL.std.450 has this function only for 16 and 32 bits");
    return l.replace(lower(l));
  });
}

void addMathPatterns(PatternTable &table) {
  table.setLabel("spirv-math");
  table.addDirect<math::AbsFOp, spirv::GLFAbsOp>();
  table.addValue<math::AbsIOp>(absoluteInteger);
  table.addDirect<math::CeilOp, spirv::GLCeilOp>();
  table.addDirect<math::FloorOp, spirv::GLFloorOp>();
  table.addDirect<math::TruncOp, spirv_ext::GLTruncOp>();
  table.addDirect<math::RoundEvenOp, spirv::GLRoundEvenOp>();
  table.addValue<math::RoundOp>(roundAwayFromZero);
  table.addDirect<math::ClampFOp, spirv_ext::GLNClampOp>();
  table.addDirect<math::FmaOp, spirv::GLFmaOp>();
  table.addDirect<math::SqrtOp, spirv::GLSqrtOp>();
  table.addDirect<math::RsqrtOp, spirv::GLInverseSqrtOp>();
  table.addValue<math::CopySignOp>(
      [](Lowering &l) { return copySign(l, l.operands[0], l.operands[1]); });
  table.addDirect<math::IsNaNOp, spirv::IsNanOp>();
  table.addDirect<math::IsInfOp, spirv::IsInfOp>();
  table.addValue<math::IsFiniteOp>(isFinite);
  table.addValue<math::IsNormalOp>(isNormal);
  table.addValue<math::CtPopOp>(countBits);
  table.addValue<math::CountLeadingZerosOp>(countLeadingZeros);
  table.addValue<math::CountTrailingZerosOp>(countTrailingZeros);

  static constexpr std::pair<StringLiteral, Value (*)(Lowering &)> functions[] =
      {{"math.sin", emitDirect<spirv::GLSinOp>},
       {"math.cos", emitDirect<spirv::GLCosOp>},
       {"math.tan", emitDirect<spirv::GLTanOp>},
       {"math.asin", emitDirect<spirv::GLAsinOp>},
       {"math.acos", emitDirect<spirv::GLAcosOp>},
       {"math.atan", emitDirect<spirv::GLAtanOp>},
       {"math.atan2", emitDirect<spirv_ext::GLAtan2Op>},
       {"math.sinh", emitDirect<spirv::GLSinhOp>},
       {"math.cosh", emitDirect<spirv::GLCoshOp>},
       {"math.tanh", emitDirect<spirv::GLTanhOp>},
       {"math.asinh", emitDirect<spirv::GLAsinhOp>},
       {"math.acosh", emitDirect<spirv::GLAcoshOp>},
       {"math.atanh", emitDirect<spirv::GLAtanhOp>},
       {"math.exp", emitDirect<spirv::GLExpOp>},
       {"math.exp2", emitDirect<spirv::GLExp2Op>},
       {"math.log", emitDirect<spirv::GLLogOp>},
       {"math.log2", emitDirect<spirv::GLLog2Op>},
       {"math.log10", log10},
       {"math.powf", emitDirect<spirv::GLPowOp>}};
  for (auto [name, lower] : functions)
    addTranscendental(table, name, lower);
}

} // namespace mlir::hlslres::spirv_lowering
