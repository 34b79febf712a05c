// Wave and quad operations.

#include "Lowering.h"

namespace mlir::hlslres::spirv_lowering {

static Value emitInWave(Emitter &e, TypeID kind, Type type, ValueRange operands,
                        std::optional<bool> isPrefix = std::nullopt) {
  SmallVector<NamedAttribute, 2> attributes{
      e.scope("execution_scope", spirv::Scope::Subgroup)};
  if (isPrefix)
    attributes.push_back(e.builder.getNamedAttr(
        "group_operation", e.builder.getAttr<spirv::GroupOperationAttr>(
                               *isPrefix ? spirv::GroupOperation::ExclusiveScan
                                         : spirv::GroupOperation::Reduce)));
  return e.emit(kind, type, operands, attributes);
}

template <typename Op>
static Value emitWaveOp(Lowering &l) {
  return emitInWave(l, TypeID::get<Op>(), l.resultType, l.operands);
}

static LogicalResult lowerVote(Lowering &l, WaveVoteOp op) {
  return l.replace(op.getKind() == WaveVote::Any
                       ? emitWaveOp<spirv::GroupNonUniformAnyOp>(l)
                       : emitWaveOp<spirv::GroupNonUniformAllOp>(l));
}

static Value emitAllEqual(Lowering &l) {
  return l.mapLanes(l.operands[0], [&](Value lane) {
    return emitInWave(l, TypeID::get<spirv::GroupNonUniformAllEqualOp>(),
                      l.builder.getI1Type(), lane);
  });
}

static Value emitBallot(Emitter &e, Value condition) {
  return emitInWave(e, TypeID::get<spirv::GroupNonUniformBallotOp>(),
                    getVectorOf(e.builder.getI32Type(), 4), condition);
}

static LogicalResult lowerCountBits(Lowering &l, WaveCountBitsOp op) {
  Value ballot = emitBallot(l, l.operands[0]);
  return l.replace(
      emitInWave(l, TypeID::get<spirv::GroupNonUniformBallotBitCountOp>(),
                 l.resultType, ballot, op.getPrefix()));
}

static TypeID getReduction(WaveReduction kind, bool isFloat) {
  switch (kind) {
  case WaveReduction::Sum:
    return isFloat ? TypeID::get<spirv::GroupNonUniformFAddOp>()
                   : TypeID::get<spirv::GroupNonUniformIAddOp>();
  case WaveReduction::Product:
    return isFloat ? TypeID::get<spirv::GroupNonUniformFMulOp>()
                   : TypeID::get<spirv::GroupNonUniformIMulOp>();
  case WaveReduction::FMin:
    return TypeID::get<spirv::GroupNonUniformFMinOp>();
  case WaveReduction::FMax:
    return TypeID::get<spirv::GroupNonUniformFMaxOp>();
  case WaveReduction::SMin:
    return TypeID::get<spirv::GroupNonUniformSMinOp>();
  case WaveReduction::SMax:
    return TypeID::get<spirv::GroupNonUniformSMaxOp>();
  case WaveReduction::UMin:
    return TypeID::get<spirv::GroupNonUniformUMinOp>();
  case WaveReduction::UMax:
    return TypeID::get<spirv::GroupNonUniformUMaxOp>();
  case WaveReduction::And:
    return TypeID::get<spirv::GroupNonUniformBitwiseAndOp>();
  case WaveReduction::Or:
    return TypeID::get<spirv::GroupNonUniformBitwiseOrOp>();
  case WaveReduction::Xor:
    return TypeID::get<spirv::GroupNonUniformBitwiseXorOp>();
  }
  llvm_unreachable("unknown reduction");
}

static LogicalResult lowerReduce(Lowering &l, WaveReduceOp op) {
  bool isFloat = isa<FloatType>(getElementTypeOrSelf(l.resultType));
  return l.replace(emitInWave(l, getReduction(op.getKind(), isFloat),
                              l.resultType, l.operands, op.getPrefix()));
}

static LogicalResult lowerReadAcross(Lowering &l, QuadReadAcrossOp op) {
  return l.replace(emitInWave(
      l, TypeID::get<spirv::GroupNonUniformQuadSwapOp>(), l.resultType,
      {l.operands[0], l.word(uint32_t(op.getDirection()))}));
}

// The instruction takes only an index that all lanes agree on.
static Value emitQuadReadLane(Lowering &l) {
  auto read = [&](uint32_t lane) {
    return emitInWave(l,
                      TypeID::get<spirv_ext::GroupNonUniformQuadBroadcastOp>(),
                      l.resultType, {l.operands[0], l.word(lane)});
  };
  if (std::optional<uint64_t> lane = getConstantBits(l.operands[1]))
    return read(*lane % 4);
  Value result = read(0);
  for (uint32_t lane : {1, 2, 3}) {
    Value isMeant = l.test<spirv::IEqualOp>({l.operands[1], l.word(lane)});
    isMeant = l.splat(isMeant, getNumLanes(l.resultType));
    result = l.select(isMeant, read(lane), result);
  }
  return result;
}

/// Takes the lanes in groups with equal integers in `key`. All lanes run
/// `compute` for each group, which is told whether the lane belongs to it, and
/// keep what it gives for their own.
static Value forEachGroup(Lowering &l, Value key,
                          function_ref<Value(Value)> compute) {
  Type bit = l.builder.getI1Type();
  Value result = l.variable(l.resultType), isWaiting = l.variable(bit);
  l.store(isWaiting, l.integer(bit, 1));
  l.repeat([&] {
    Value waits = l.load(isWaiting);
    Value leader =
        emitInWave(l, TypeID::get<spirv::GroupNonUniformBallotFindLSBOp>(),
                   l.builder.getI32Type(), emitBallot(l, waits));
    Value wanted = emitInWave(l, TypeID::get<spirv::GroupNonUniformShuffleOp>(),
                              key.getType(), {key, leader});
    Value belongs;
    for (Value lane : l.extractAll(l.test<spirv::IEqualOp>({key, wanted})))
      belongs = belongs ? l.apply<spirv::LogicalAndOp>({belongs, lane}) : lane;
    Value own = compute(belongs), old = l.load(result);
    l.store(result,
            l.select(l.splat(belongs, getNumLanes(l.resultType)), own, old));
    waits = l.apply<spirv::LogicalAndOp>(
        {waits, l.apply<spirv::LogicalNotOp>(belongs)});
    l.store(isWaiting, waits);
    return emitInWave(l, TypeID::get<spirv::GroupNonUniformAnyOp>(), bit,
                      waits);
  });
  return l.load(result);
}

static Value emitMatch(Lowering &l) {
  Value key = l.operands[0];
  key = isBool(key.getType())
            ? l.convertInteger(key, l.builder.getI32Type())
            : l.bitcast(
                  key, l.builder.getIntegerType(getScalarWidth(key.getType())));
  return forEachGroup(l, key,
                      [&](Value belongs) { return emitBallot(l, belongs); });
}

static LogicalResult lowerMultiPrefix(Lowering &l, WaveMultiPrefixOp op) {
  WaveReduction kind = op.getKind();
  bool isFloat = isa<FloatType>(l.resultType);
  int neutral = kind == WaveReduction::Product ? 1
                : kind == WaveReduction::And   ? -1
                                               : 0;
  // The masks of one group may differ in lanes that are not active.
  Value key = l.apply<spirv::BitwiseAndOp>(
      {l.operands[1], emitBallot(l, l.integer(l.builder.getI1Type(), 1))});
  return l.replace(forEachGroup(l, key, [&](Value belongs) {
    Value own = l.select(belongs, l.operands[0],
                         isFloat ? l.real(l.resultType, neutral)
                                 : l.integer(l.resultType, neutral));
    return emitInWave(l, getReduction(kind, isFloat), l.resultType, own,
                      /*isPrefix=*/true);
  }));
}

static LogicalResult eraseAnchor(Lowering &l, AnchorOp) { return l.erase(); }

void addWavePatterns(PatternTable &table) {
  table.setLabel("spirv-wave");
  table.addValue<WaveIsFirstLaneOp>(emitWaveOp<spirv::GroupNonUniformElectOp>);
  table.add(lowerVote);
  table.add(eraseAnchor);
  table.addValue<WaveAllEqualOp>(emitAllEqual);
  table.addValue<WaveBallotOp>(emitWaveOp<spirv::GroupNonUniformBallotOp>);
  table.add(lowerCountBits);
  table.add(lowerReduce);
  table.addValue<WaveMatchOp>(emitMatch);
  table.add(lowerMultiPrefix);
  table.addValue<WaveReadLaneOp>(emitWaveOp<spirv::GroupNonUniformShuffleOp>);
  table.addValue<WaveReadFirstLaneOp>(
      emitWaveOp<spirv_ext::GroupNonUniformBroadcastFirstOp>);
  table.add(lowerReadAcross);
  table.addValue<QuadReadLaneOp>(emitQuadReadLane);
  // No later pass folds a branch, so the edge that it guards stays.
  table.addValue<ConvergenceGuardOp>(
      [](Lowering &l) { return l.integer(l.resultType, 1); });
}

} // namespace mlir::hlslres::spirv_lowering
