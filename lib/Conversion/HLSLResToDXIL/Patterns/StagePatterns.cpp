// Lowers the entry point and what a stage exchanges with the pipeline.

#include "Emitter.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres::to_dxil {

static LogicalResult lowerEntryPoint(EntryPointOp op, Emitter &e) {
  auto list = [&](const Signature &signature) {
    return signature.elements.empty()
               ? ArrayAttr()
               : e.rewriter.getArrayAttr(signature.elements);
  };
  auto entry = dxil::EntryPointOp::create(
      e.rewriter, e.loc,
      *dxil::symbolizeShaderKind(stringifyEnum(op.getStage())),
      op.getFunction(),
      op.getStage() == Stage::Compute ? op.getThreadsAttr() : nullptr,
      list(e.info.inputs), list(e.info.outputs), op.getWaveSizeAttr(),
      op.getRootSignatureAttr(), /*flags=*/nullptr, /*denorm=*/nullptr);
  for (auto [mode, name] : {std::pair(StageModes::DenormAny, "any"),
                            {StageModes::DenormPreserve, "preserve"},
                            {StageModes::DenormFlush, "ftz"}})
    if (op.has(mode))
      entry.setDenorm(name);
  // Without the flag, 16 bits would ask for native types.
  using Flags = dxil::ShaderFlags;
  bool isEarly = op.getEarlyDepthStencil() && op.getStage() == Stage::Pixel;
  bool hasMinimum =
      e.info.inputs.hasMinimumPrecision || e.info.outputs.hasMinimumPrecision;
  if (isEarly || hasMinimum)
    entry.setFlags((isEarly ? Flags::ForceEarlyDepthStencil : Flags::None) |
                   (hasMinimum ? Flags::LowPrecisionPresent : Flags::None));
  return e.erase();
}

static LogicalResult lowerStageVariable(StageVariableOp, Emitter &e) {
  return e.erase();
}

static const Signature::Variable *lookup(const Signature &signature,
                                         FlatSymbolRefAttr name, StringRef what,
                                         Emitter &e) {
  auto found = signature.variables.find(name.getAttr());
  if (found != signature.variables.end())
    return &found->second;
  e.error() << "'" << name.getValue() << "' is no " << what
            << " of the entry point";
  return nullptr;
}

static Value changeWidth(Value value, Type scalar, bool isSigned, Emitter &e) {
  if (value.getType() == scalar)
    return value;
  if (scalar.isF16())
    return LLVM::FPTruncOp::create(e.rewriter, e.loc, scalar, value);
  if (scalar.isF32())
    return LLVM::FPExtOp::create(e.rewriter, e.loc, scalar, value);
  return e.resize(value, scalar, isSigned);
}

static Value loadComponent(const Signature::Variable &variable, Value row,
                           unsigned column, Type scalar, Emitter &e) {
  Value value;
  if (variable.semantic == Semantic::SampleIndex)
    value = e.make<dxil::SampleIndexOp>(e.i32);
  else if (variable.semantic == Semantic::Coverage)
    value = e.make<dxil::CoverageOp>(e.i32);
  else if (variable.semantic == Semantic::ViewId)
    value = e.make<dxil::ViewIdOp>(e.i32);
  else if (variable.semantic == Semantic::InnerCoverage)
    value = e.make<dxil::InnerCoverageOp>(e.i32);
  else if (variable.semantic == Semantic::StartVertexLocation)
    value = e.make<dxil::StartVertexOp>(e.i32);
  else if (variable.semantic == Semantic::StartInstanceLocation)
    value = e.make<dxil::StartInstanceOp>(e.i32);
  else
    value = e.make<dxil::LoadInputOp>(
        scalar == e.i1 ? e.i32 : variable.scalar,
        {e.word(variable.id), row, e.byte(column), e.undef(e.i32)});
  return scalar == e.i1 ? e.isNonZero(value)
                        : changeWidth(value, scalar, variable.isSigned, e);
}

static LogicalResult lowerInputLoad(InputLoadOp op, Emitter &e) {
  const auto *variable =
      lookup(e.info.inputs, op.getVariableAttr(), "input", e);
  if (!variable)
    return failure();
  Value row = op.getRow() ? e.index(op.getRow(), variable->rows) : e.word(0);
  Values lanes;
  for (unsigned column : llvm::seq(getNumLanes(op.getType())))
    lanes.push_back(loadComponent(*variable, row, column,
                                  getElementTypeOrSelf(op.getType()), e));
  return e.replace(lanes);
}

static LogicalResult lowerOutputStore(OutputStoreOp op, Emitter &e) {
  const auto *variable =
      lookup(e.info.outputs, op.getVariableAttr(), "output", e);
  if (!variable)
    return failure();
  Value row = op.getRow() ? e.index(op.getRow(), variable->rows) : e.word(0);
  if (e.isOutOfRange)
    return e.erase();
  uint32_t id = variable->id;
  if (variable->semantic == Semantic::Target) {
    std::optional<uint64_t> target = getConstant(row);
    if (!target)
      return e.error() << "DXIL cannot choose a render target by a variable";
    id += *target;
    row = e.word(0);
  }
  for (auto [column, lane] : llvm::enumerate(e.operands[0])) {
    Value value =
        changeWidth(lane, lane.getType() == e.i1 ? e.i32 : variable->scalar,
                    /*isSigned=*/false, e);
    e.make<dxil::StoreOutputOp>({}, {e.word(id), row, e.byte(column), value});
  }
  return e.erase();
}

template <typename OpT>
static LogicalResult readThreeComponents(Emitter &e) {
  return e.replace({e.make<OpT>(e.i32, e.word(0)),
                    e.make<OpT>(e.i32, e.word(1)),
                    e.make<OpT>(e.i32, e.word(2))});
}

static LogicalResult lowerSystemValue(SystemValueOp op, Emitter &e) {
  switch (op.getKind()) {
  case SystemValue::DispatchThreadId:
    return readThreeComponents<dxil::ThreadIdOp>(e);
  case SystemValue::GroupId:
    return readThreeComponents<dxil::GroupIdOp>(e);
  case SystemValue::GroupThreadId:
    return readThreeComponents<dxil::ThreadIdInGroupOp>(e);
  case SystemValue::GroupIndex:
    return e.replace(e.make<dxil::GroupIndexOp>(e.i32));
  case SystemValue::LaneIndex:
    return e.replace(e.make<dxil::WaveLaneIndexOp>(e.i32));
  case SystemValue::LaneCount:
    return e.replace(e.make<dxil::WaveLaneCountOp>(e.i32));
  case SystemValue::TargetSampleCount:
    return e.replace(e.make<dxil::TargetSampleCountOp>(e.i32));
  case SystemValue::WaveIndex:
  case SystemValue::WaveCount:
    return e.rewriter.notifyMatchFailure(op, "run hlslres-number-waves first");
  }
  llvm_unreachable("unknown system value");
}

static LogicalResult lowerTargetSamplePosition(TargetSamplePositionOp op,
                                               Emitter &e) {
  return e.replace(e.extractFirst(
      e.make<dxil::TargetSamplePositionOp>(
          dxil::getSamplePositionType(e.context), e.scalar(op.getSample())),
      2));
}

static LogicalResult lowerSpecConstant(SpecConstantOp op, Emitter &e) {
  return e.replace(e.constant(op.getType(), op.getDefaultValue()));
}

static LogicalResult lowerDiscard(DiscardOp, Emitter &e) {
  e.make<dxil::DiscardOp>({}, e.operands[0]);
  return e.erase();
}

static LogicalResult lowerDerivative(DerivativeOp op, Emitter &e) {
  if (getElementTypeOrSelf(op.getType()).isF64())
    return e.rewriter.notifyMatchFailure(op, "DXIL derives no double");
  bool isX = op.getAxis() == Axis::X;
  TypeID kind =
      isX ? TypeID::get<dxil::DdxCoarseOp>() : TypeID::get<dxil::DdyCoarseOp>();
  if (op.getPrecision() == DerivativePrecision::Fine)
    kind =
        isX ? TypeID::get<dxil::DdxFineOp>() : TypeID::get<dxil::DdyFineOp>();
  Values lanes;
  for (Value lane : e.operands[0])
    lanes.push_back(e.make(kind, lane.getType(), lane));
  return e.replace(lanes);
}

void populateStagePatterns(const DXILTypeConverter &converter,
                           RewritePatternSet &patterns) {
  PatternFamily("dxil-stage", converter, patterns)
      .add(lowerEntryPoint, lowerStageVariable, lowerInputLoad,
           lowerOutputStore, lowerSystemValue, lowerTargetSamplePosition,
           lowerSpecConstant, lowerDiscard, lowerDerivative);
}

} // namespace mlir::hlslres::to_dxil
