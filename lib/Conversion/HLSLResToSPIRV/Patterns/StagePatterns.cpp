// System values, specialization constants, and what only pixels can do.

#include "Slots.h"

namespace mlir::hlslres::spirv_lowering {

using spirv::BuiltIn;

static BuiltIn getBuiltIn(SystemValue value) {
  switch (value) {
  case SystemValue::DispatchThreadId:
    return BuiltIn::GlobalInvocationId;
  case SystemValue::GroupId:
    return BuiltIn::WorkgroupId;
  case SystemValue::GroupThreadId:
    return BuiltIn::LocalInvocationId;
  case SystemValue::GroupIndex:
    return BuiltIn::LocalInvocationIndex;
  case SystemValue::LaneIndex:
    return BuiltIn::SubgroupLocalInvocationId;
  case SystemValue::LaneCount:
    return BuiltIn::SubgroupSize;
  case SystemValue::WaveIndex:
    return BuiltIn::SubgroupId;
  case SystemValue::WaveCount:
    return BuiltIn::NumSubgroups;
  case SystemValue::TargetSampleCount:
    break;
  }
  llvm_unreachable("unknown system value");
}

static LogicalResult lowerSystemValue(Lowering &l, SystemValueOp op) {
  if (op.getKind() == SystemValue::TargetSampleCount)
    return l.refuse("Vulkan does not tell the samples of the render target");
  if (!hasThreadGroups(l.getEntry().stage) &&
      (op.getKind() == SystemValue::WaveIndex ||
       op.getKind() == SystemValue::WaveCount))
    return l.refuse("only a compute shader has a group of waves");
  return l.replace(loadBuiltIn(l, getBuiltIn(op.getKind()), l.resultType));
}

static Value emitLaneIndex(Lowering &l) {
  return loadBuiltIn(l, BuiltIn::SubgroupLocalInvocationId, l.resultType);
}

static Value emitIsHelperLane(Lowering &l) {
  if (l.getEntry().stage != Stage::Pixel)
    return l.integer(l.resultType, 0);
  // Before SPIR-V 1.6, the built-in does not tell of a discard.
  if (l.state.discardDemotes && l.state.version < spirv::Version::V_1_6)
    return l.emit<spirv_ext::IsHelperInvocationOp>(l.resultType, {});
  return loadBuiltIn(l, BuiltIn::HelperInvocation, l.resultType);
}

static LogicalResult lowerSpecConstant(Lowering &l, SpecConstantOp op) {
  if (l.resultType != op.getType())
    return l.refuse("SPIR-V cannot express its type");
  TypedAttr value = op.getDefaultValue();
  // Tools that set the constant read its sign from the type.
  if (auto integer = dyn_cast<IntegerAttr>(value);
      integer && !value.getType().isInteger(1) &&
      op->hasAttr(HLSLResDialect::signedAttrName))
    value = IntegerAttr::get(
        l.builder.getIntegerType(integer.getValue().getBitWidth(), true),
        integer.getValue());
  StringAttr &symbol =
      l.state.declared[l.builder.getArrayAttr({op.getIdAttr(), value})];
  if (!symbol) {
    symbol = l.state.makeSymbol("spec.constant." + Twine(op.getId()));
    OpBuilder::InsertionGuard guard(l.builder);
    l.builder.setInsertionPoint(
        l.state.module.getBody()->findAncestorOpInBlock(*op));
    auto constant =
        spirv::SpecConstantOp::create(l.builder, l.location, symbol, value);
    constant->setDiscardableAttr("spec_id", op.getIdAttr());
    if (Attribute name = op->getAttr(HLSLResDialect::sourceNameAttrName))
      constant->setDiscardableAttr(spirv_ext::nameAttrName, name);
  }
  Value result = spirv::ReferenceOfOp::create(
      l.builder, l.location, value.getType(), FlatSymbolRefAttr::get(symbol));
  if (value.getType() != l.resultType)
    result =
        spirv::BitcastOp::create(l.builder, l.location, l.resultType, result);
  return l.replace(result);
}

static LogicalResult lowerDiscard(Lowering &l, DiscardOp) {
  auto discard = [&] {
    l.emit(l.state.discardDemotes
               ? TypeID::get<spirv_ext::DemoteToHelperInvocationOp>()
               : TypeID::get<spirv::KillOp>(),
           Type(), {});
  };
  std::optional<uint64_t> known = getConstantBits(l.operands[0]);
  if (known == 1u && l.state.discardDemotes)
    discard();
  else if (known != 0u)
    l.when(l.operands[0], discard);
  return l.erase();
}

static LogicalResult lowerDerivative(Lowering &l, DerivativeOp op) {
  using namespace spirv_ext;
  if (getScalarWidth(l.resultType) == 64)
    return l.refuse("SPIR-V has no derivative of a double");
  TypeID kinds[3][2] = {
      {TypeID::get<DPdxCoarseOp>(), TypeID::get<DPdyCoarseOp>()},
      {TypeID::get<DPdxFineOp>(), TypeID::get<DPdyFineOp>()},
      {TypeID::get<DPdxOp>(), TypeID::get<DPdyOp>()}};
  unsigned precision = op.getPrecision() ? unsigned(*op.getPrecision()) : 2;
  Type single = reshape(l.builder.getF32Type(), l.resultType);
  Value derivative = l.emit(kinds[precision][unsigned(op.getAxis())], single,
                            l.convertFloat(l.operands[0], single));
  return l.replace(l.convertFloat(derivative, l.resultType));
}

void addStagePatterns(PatternTable &table) {
  table.setLabel("spirv-stage");
  table.add(lowerSystemValue);
  table.addValue<WaveLaneIndexOp>(emitLaneIndex);
  table.addValue<IsHelperLaneOp>(emitIsHelperLane);
  table.add(lowerSpecConstant);
  table.add(lowerDiscard);
  table.add(lowerDerivative);
}

} // namespace mlir::hlslres::spirv_lowering
