// Lowers the entry points, and what only some stages can do.

#include "Emitter.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres::to_dxil {

static IntegerAttr countBytes(Type type, Emitter &e) {
  if (!type)
    return {};
  uint64_t bytes = dxil::getAllocationSize(
      e.info.memoryTypes.get(type, /*keepsVectors=*/false));
  return e.rewriter.getI32IntegerAttr(std::min<uint64_t>(bytes, INT32_MAX));
}

static StageStateAttr withoutTypes(StageStateAttr state) {
  auto plain = StageStateAttr::get(
      state.getContext(), state.getInput(), state.getOutput(),
      state.getInputVertices(), state.getOutputVertices(),
      state.getOutputPrimitives(), state.getInstances(),
      state.getPartitioning(), state.getMaxTessFactor(),
      state.getPatchFunction(), Type(), Type());
  return plain == StageStateAttr::get(state.getContext()) ? nullptr : plain;
}

static LogicalResult lowerEntryPoint(EntryPointOp op, Emitter &e) {
  const EntryInfo &own = *e.info.findEntry(op.getFunctionAttr().getAttr());
  auto entry = dxil::EntryPointOp::create(
      e.rewriter, e.loc,
      *dxil::symbolizeShaderKind(stringifyEnum(op.getStage())),
      op.getFunction(),
      hasThreadGroups(op.getStage()) ? op.getThreadsAttr() : nullptr,
      /*inputs=*/nullptr, /*outputs=*/nullptr, op.getWaveSizeAttr(),
      op.getRootSignatureAttr(), /*flags=*/nullptr, /*denorm=*/nullptr,
      /*patch=*/nullptr, op.getState() ? withoutTypes(*op.getState()) : nullptr,
      countBytes(own.payload, e), countBytes(own.attributes, e),
      op.has(StageModes::HelpersInWaves));
  bool hasMinimum = false;
  for (auto [kind, signature] : llvm::enumerate(own.signatures)) {
    entry.setSignature(dxil::SignatureKind(kind), signature.elements);
    hasMinimum |= signature.hasMinimumPrecision;
  }
  for (auto [mode, name] : {std::pair(StageModes::DenormAny, "any"),
                            {StageModes::DenormPreserve, "preserve"},
                            {StageModes::DenormFlush, "ftz"}})
    if (op.has(mode))
      entry.setDenorm(name);
  // Without the flag, 16 bits would ask for native types.
  using Flags = dxil::ShaderFlags;
  bool isEarly = op.getEarlyDepthStencil() && op.getStage() == Stage::Pixel;
  if (isEarly || hasMinimum)
    entry.setFlags((isEarly ? Flags::ForceEarlyDepthStencil : Flags::None) |
                   (hasMinimum ? Flags::LowPrecisionPresent : Flags::None));
  return e.erase();
}

static LogicalResult lowerIncoming(IncomingOp op, Emitter &e) {
  MemorySpace space = op.getType().getSpace();
  if (space == MemorySpace::MeshPayload) {
    Value pointer = dxil::GetMeshPayloadOp::create(
        e.rewriter, e.loc, LLVM::LLVMPointerType::get(e.context),
        e.getMemoryType(op.getType()));
    return e.replace(pointer);
  }
  auto function = op->getParentOfType<LLVM::LLVMFuncOp>();
  if (!function)
    return e.rewriter.notifyMatchFailure(op, "lower its function first");
  return e.replace(function.getArgument(space == MemorySpace::HitAttributes));
}

static LogicalResult lowerStreamEmit(StreamEmitOp op, Emitter &e) {
  e.make<dxil::EmitStreamOp>({}, e.byte(op.getStream()));
  return e.erase();
}

static LogicalResult lowerStreamCut(StreamCutOp op, Emitter &e) {
  e.make<dxil::CutStreamOp>({}, e.byte(op.getStream()));
  return e.erase();
}

static LogicalResult lowerSetCounts(MeshSetCountsOp, Emitter &e) {
  e.make<dxil::SetMeshCountsOp>({}, e.flatten());
  return e.erase();
}

static LogicalResult lowerStoreIndices(MeshStoreIndicesOp op, Emitter &e) {
  Values arguments{e.scalar(op.getPrimitive())};
  Emitter::appendPadded(arguments, e.operands[0].take_front(3), 3, e.word(0));
  e.make<dxil::EmitIndicesOp>({}, arguments);
  return e.erase();
}

static LogicalResult lowerMeshDispatch(MeshDispatchOp, Emitter &e) {
  e.make<dxil::DispatchMeshOp>({}, e.flatten());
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

/// Before shader model 6.6, a variable tells whether the lane has discarded.
static Value getDiscardFlag(Emitter &e) {
  Value &flag = e.info.discardFlags[e.source->getParentOp()];
  if (flag)
    return flag;
  Value zero = e.word(0), one = e.word(1);
  OpBuilder::InsertionGuard guard(e.rewriter);
  e.rewriter.setInsertionPointAfterValue(
      zero.getDefiningOp()->isBeforeInBlock(one.getDefiningOp()) ? one : zero);
  flag = LLVM::AllocaOp::create(
      e.rewriter, e.loc, LLVM::LLVMPointerType::get(e.context), e.i32, one);
  LLVM::StoreOp::create(e.rewriter, e.loc, zero, flag);
  return flag;
}

static Value hasDiscardedOr(Value condition, Emitter &e) {
  Value word =
      LLVM::LoadOp::create(e.rewriter, e.loc, e.i32, getDiscardFlag(e));
  return e.make<LLVM::OrOp>(e.i1, {e.isNonZero(word), condition});
}

static LogicalResult lowerDiscard(DiscardOp, Emitter &e) {
  if (e.info.asksForHelpers && !e.info.hasModel(6)) {
    Value word = e.resize(hasDiscardedOr(e.operands[0][0], e), e.i32);
    LLVM::StoreOp::create(e.rewriter, e.loc, word, getDiscardFlag(e));
  }
  e.make<dxil::DiscardOp>({}, e.operands[0]);
  return e.erase();
}

static LogicalResult lowerIsHelperLane(IsHelperLaneOp, Emitter &e) {
  const EntryInfo *entry = e.getEntry();
  if (entry && entry->stage != Stage::Pixel)
    return e.replace(e.bit(false));
  if (e.info.hasModel(6) || !entry)
    return e.replace(e.make<dxil::IsHelperLaneOp>(e.i1));
  Value coverage = e.make<dxil::CoverageOp>(e.i32);
  return e.replace(hasDiscardedOr(e.isEqual(coverage, e.word(0)), e));
}

static LogicalResult eraseRequire(SPIRVRequireOp, Emitter &e) {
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
      .add(lowerEntryPoint, lowerIncoming, lowerStreamEmit, lowerStreamCut,
           lowerSetCounts, lowerStoreIndices, lowerMeshDispatch,
           lowerSystemValue, lowerTargetSamplePosition, lowerSpecConstant,
           lowerDiscard, lowerIsHelperLane, eraseRequire, lowerDerivative);
}

} // namespace mlir::hlslres::to_dxil
