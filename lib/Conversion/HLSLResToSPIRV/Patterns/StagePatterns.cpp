// Entry points, their inputs and outputs, and what only some stages can do.

#include "Access.h"

namespace mlir::hlslres::spirv_lowering {

using spirv::BuiltIn;
using spirv::ExecutionMode;
using spirv::StorageClass;

static void decorate(spirv::GlobalVariableOp variable,
                     Interpolation interpolation) {
  static constexpr std::pair<Interpolation, StringLiteral> decorations[] = {
      {Interpolation::NoInterpolation, "flat"},
      {Interpolation::NoPerspective, "no_perspective"},
      {Interpolation::Centroid, "centroid"},
      {Interpolation::Sample, "sample"}};
  for (auto [flag, name] : decorations)
    if (bitEnumContainsAny(interpolation, flag))
      variable->setDiscardableAttr(name, UnitAttr::get(variable.getContext()));
}

static Type getPointerType(const StageSlot &slot) {
  return spirv::PointerType::get(
      slot.type, slot.isInput ? StorageClass::Input : StorageClass::Output);
}

/// Declares the slot's variable, unless that has been done.
static StringAttr getVariable(Lowering &l, const StageSlot &slot) {
  int32_t identity[] = {
      slot.isInput, slot.builtIn.has_value(),
      int32_t(slot.blendIndex.value_or(0)),
      int32_t(slot.builtIn ? uint32_t(*slot.builtIn) : slot.location)};
  StringAttr &symbol =
      l.state.declared[l.builder.getDenseI32ArrayAttr(identity)];
  if (symbol)
    return symbol;
  std::string name =
      slot.builtIn ? "gl_" + stringifyBuiltIn(*slot.builtIn).str() : slot.name;
  symbol = l.state.makeSymbol(name);
  spirv::GlobalVariableOp variable =
      l.declare(symbol, name, getPointerType(slot));
  variable->setLoc(slot.source);
  if (slot.builtIn)
    variable.setBuiltIn(stringifyBuiltIn(*slot.builtIn));
  else
    variable.setLocation(slot.location);
  if (slot.blendIndex)
    variable->setDiscardableAttr("index",
                                 l.builder.getI32IntegerAttr(*slot.blendIndex));
  // Vulkan asks for this, since a discard changes the value.
  if (slot.builtIn == BuiltIn::HelperInvocation &&
      l.state.version >= spirv::Version::V_1_6)
    variable->setDiscardableAttr("volatile", l.builder.getUnitAttr());
  decorate(variable, slot.interpolation);
  return symbol;
}

static Value pointAtSlot(Lowering &l, const StageSlot &slot) {
  return l.addressOf(getVariable(l, slot), getPointerType(slot));
}

static const StageSlot *findSlot(Lowering &l, StringAttr symbol) {
  auto found = l.state.signature.find(symbol);
  return found == l.state.signature.end() ? nullptr : &found->second;
}

// An unread input is left out, so that the stage before need not supply it. The
// sample index stays, because it asks for one invocation per sample.
static LogicalResult lowerStageVariable(Lowering &l, StageVariableOp op) {
  const StageSlot *slot = findSlot(l, op.getSymNameAttr());
  if (slot && (!slot->isInput || slot->builtIn == BuiltIn::SampleId))
    getVariable(l, *slot);
  return l.erase();
}

static bool isDistance(const StageSlot &slot) {
  return slot.builtIn == BuiltIn::ClipDistance ||
         slot.builtIn == BuiltIn::CullDistance;
}

/// One pointer to the row, or one to each lane if the variable's shape differs.
static SmallVector<Value, 4> pointAtRow(Lowering &l, const StageSlot &slot,
                                        Value row, unsigned lanes) {
  Value variable = pointAtSlot(l, slot);
  SmallVector<Value, 4> pointers;
  if (isDistance(slot)) {
    Value start = row ? l.apply<spirv::IMulOp>({row, l.word(lanes)}) : Value();
    for (unsigned lane : llvm::seq(lanes)) {
      Value index = l.word(slot.firstElement + lane);
      if (start)
        index = l.apply<spirv::IAddOp>({start, index});
      pointers.push_back(pointInto(l, variable, index));
    }
  } else if (isa<spirv::ArrayType>(slot.type)) {
    pointers.push_back(pointInto(l, variable, row ? row : l.word(0)));
  } else if (lanes == getNumLanes(slot.type)) {
    pointers.push_back(variable);
  } else {
    for (unsigned lane : llvm::seq(lanes))
      pointers.push_back(pointInto(l, variable, l.word(lane)));
  }
  return pointers;
}

static Value convertTo(Emitter &e, Value value, Type scalar) {
  Type type = reshape(scalar, value.getType());
  if (isa<FloatType>(scalar))
    return e.convertFloat(value, type);
  if (isBool(type) && !isBool(value.getType()))
    return e.test<spirv::INotEqualOp>({value, e.integer(value.getType(), 0)});
  if (isBool(value.getType()))
    return e.convertInteger(value, type);
  Type signless = e.builder.getIntegerType(getScalarWidth(scalar));
  return e.bitcast(e.convertInteger(value, reshape(signless, type)), type);
}

static LogicalResult lowerInputLoad(Lowering &l, InputLoadOp op) {
  const StageSlot *slot = findSlot(l, op.getVariableAttr().getAttr());
  if (!slot || !slot->isInput)
    return l.refuse("it is no input of the entry point");
  if (slot->builtIn == BuiltIn::PointSize)
    return l.refuse("a pixel shader cannot read the point size");
  SmallVector<Value, 4> parts;
  for (Value pointer :
       pointAtRow(l, *slot, l.get(op.getRow()), getNumLanes(l.resultType)))
    parts.push_back(l.load(pointer));
  return l.replace(
      convertTo(l, l.construct(parts), getElementTypeOrSelf(l.resultType)));
}

static LogicalResult lowerOutputStore(Lowering &l, OutputStoreOp op) {
  const StageSlot *slot = findSlot(l, op.getVariableAttr().getAttr());
  if (!slot || slot->isInput)
    return l.refuse("it is no output of the entry point");
  Value value = l.get(op.getValue());
  SmallVector<Value, 4> pointers =
      pointAtRow(l, *slot, l.get(op.getRow()), getNumLanes(value.getType()));
  value = convertTo(l, value, getElementTypeOrSelf(getPointee(pointers[0])));
  for (auto [lane, pointer] : llvm::enumerate(pointers))
    l.store(pointer, pointers.size() == 1 ? value : l.extract(value, lane));
  return l.erase();
}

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
  if (l.state.stage != Stage::Compute &&
      (op.getKind() == SystemValue::WaveIndex ||
       op.getKind() == SystemValue::WaveCount))
    return l.refuse("only a compute shader has a group of waves");
  StageSlot slot{op.getLoc(),      Semantic::User, "",
                 /*isInput=*/true, l.resultType,   getBuiltIn(op.getKind())};
  if (l.state.stage == Stage::Pixel)
    slot.interpolation = Interpolation::NoInterpolation;
  return l.replace(l.load(pointAtSlot(l, slot)));
}

static LogicalResult lowerSpecConstant(Lowering &l, SpecConstantOp op) {
  if (l.resultType != op.getType())
    return l.refuse("SPIR-V cannot express its type");
  StringAttr &symbol = l.state.declared[l.builder.getArrayAttr(
      {op.getIdAttr(), op.getDefaultValue()})];
  if (!symbol) {
    symbol = l.state.makeSymbol("spec.constant." + Twine(op.getId()));
    OpBuilder::InsertionGuard guard(l.builder);
    l.builder.setInsertionPoint(
        l.state.module.getBody()->findAncestorOpInBlock(*op));
    spirv::SpecConstantOp::create(l.builder, l.location, symbol,
                                  op.getDefaultValue())
        ->setDiscardableAttr("spec_id", op.getIdAttr());
  }
  return l.replace(spirv::ReferenceOfOp::create(l.builder, l.location,
                                                l.resultType,
                                                FlatSymbolRefAttr::get(symbol))
                       .getResult());
}

/// How a compute shader's threads form quads; none if their numbers do not fit.
static std::optional<ExecutionMode> getQuadMode(ArrayRef<int32_t> threads) {
  if (threads[0] % 2 == 0 && threads[1] % 2 == 0)
    return ExecutionMode::DerivativeGroupQuadsNV;
  if (threads[0] % 4 == 0 && threads[1] == 1 && threads[2] == 1)
    return ExecutionMode::DerivativeGroupLinearNV;
  return std::nullopt;
}

static SmallVector<ExecutionMode> getPixelModes(Lowering &l, EntryPointOp op) {
  auto writes = [&](Semantic semantic) {
    return llvm::any_of(l.state.signature, [&](auto &entry) {
      return entry.second.semantic == semantic;
    });
  };
  SmallVector<ExecutionMode> modes{ExecutionMode::OriginUpperLeft};
  constexpr std::pair<StageModes, ExecutionMode> written[] = {
      {StageModes::EarlyAndLateTests,
       ExecutionMode::EarlyAndLateFragmentTestsAMD},
      {StageModes::PostDepthCoverage, ExecutionMode::PostDepthCoverage},
      {StageModes::DepthUnchanged, ExecutionMode::DepthUnchanged},
      {StageModes::StencilUnchangedFront,
       ExecutionMode::StencilRefUnchangedFrontAMD},
      {StageModes::StencilGreaterFront,
       ExecutionMode::StencilRefGreaterFrontAMD},
      {StageModes::StencilLessFront, ExecutionMode::StencilRefLessFrontAMD},
      {StageModes::StencilUnchangedBack,
       ExecutionMode::StencilRefUnchangedBackAMD},
      {StageModes::StencilGreaterBack, ExecutionMode::StencilRefGreaterBackAMD},
      {StageModes::StencilLessBack, ExecutionMode::StencilRefLessBackAMD}};
  for (auto [own, mode] : written)
    if (op.has(own))
      modes.push_back(mode);
  // The coverage after the tests needs them to be early.
  if (op.getEarlyDepthStencil() || op.has(StageModes::PostDepthCoverage))
    modes.push_back(ExecutionMode::EarlyFragmentTests);
  if (writes(Semantic::DepthGreaterEqual))
    modes.append({ExecutionMode::DepthReplacing, ExecutionMode::DepthGreater});
  else if (writes(Semantic::DepthLessEqual))
    modes.append({ExecutionMode::DepthReplacing, ExecutionMode::DepthLess});
  else if (writes(Semantic::Depth))
    modes.push_back(ExecutionMode::DepthReplacing);
  if (writes(Semantic::StencilRef))
    modes.push_back(ExecutionMode::StencilRefReplacingEXT);
  if (l.state.usesRasterizerOrder)
    modes.push_back(ExecutionMode::PixelInterlockOrderedEXT);
  return modes;
}

static LogicalResult lowerEntryPoint(Lowering &l, EntryPointOp op) {
  Stage stage = op.getStage();
  if (stage > Stage::Pixel)
    return l.refuse("only compute, vertex and pixel shaders are supported");
  std::optional<ExecutionMode> quads;
  if (stage == Stage::Compute && l.state.firstDerivative &&
      !(quads = getQuadMode(*op.getThreads())))
    return l.refuse("derivatives need numthreads of (4n, 1, 1) or (2n, 2m, k)");

  FlatSymbolRefAttr function = op.getFunctionAttr();
  auto model = stage == Stage::Compute  ? spirv::ExecutionModel::GLCompute
               : stage == Stage::Vertex ? spirv::ExecutionModel::Vertex
                                        : spirv::ExecutionModel::Fragment;
  spirv::EntryPointOp::create(l.builder, l.location, model, function.getValue(),
                              l.builder.getArrayAttr({}));
  auto addMode = [&](ExecutionMode mode, ArrayRef<int32_t> values = {}) {
    return spirv::ExecutionModeOp::create(l.builder, l.location,
                                          function.getValue(), mode,
                                          l.builder.getI32ArrayAttr(values));
  };
  if (stage == Stage::Compute)
    addMode(ExecutionMode::LocalSize, *op.getThreads());
  if (quads)
    addMode(*quads)->setLoc(l.state.firstDerivative);
  if (stage == Stage::Pixel)
    for (ExecutionMode mode : getPixelModes(l, op))
      addMode(mode);
  if (op.has(StageModes::DenormPreserve))
    addMode(ExecutionMode::DenormPreserve, /*bits=*/32);
  if (op.has(StageModes::DenormFlush))
    addMode(ExecutionMode::DenormFlushToZero, /*bits=*/32);
  if (op.getMaximalReconvergence())
    spirv_ext::MaximalReconvergenceOp::create(l.builder, l.location, function);
  return l.erase();
}

static LogicalResult lowerDiscard(Lowering &l, DiscardOp) {
  OpBuilder &builder = l.builder;
  std::optional<uint64_t> known = getConstantBits(l.operands[0]);
  if (known == 0u)
    return l.erase();
  if (known && l.state.discardDemotes) {
    l.emit<spirv_ext::DemoteToHelperInvocationOp>(Type(), {});
    return l.erase();
  }

  OpBuilder::InsertionGuard guard(builder);
  auto selection = spirv::SelectionOp::create(builder, l.location,
                                              spirv::SelectionControl::None);
  Block *merge = builder.createBlock(&selection.getBody());
  spirv::MergeOp::create(builder, l.location);
  Block *discard = builder.createBlock(merge);
  if (l.state.discardDemotes) {
    l.emit<spirv_ext::DemoteToHelperInvocationOp>(Type(), {});
    spirv::BranchOp::create(builder, l.location, merge);
  } else {
    spirv::KillOp::create(builder, l.location);
  }
  builder.createBlock(discard);
  spirv::BranchConditionalOp::create(builder, l.location, l.operands[0],
                                     discard, ValueRange(), merge,
                                     ValueRange());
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
  table.setLabel("spirv-signature");
  table.add(lowerEntryPoint);
  table.add(lowerStageVariable);
  table.add(lowerInputLoad);
  table.add(lowerOutputStore);

  table.setLabel("spirv-stage");
  table.add(lowerSystemValue);
  table.add(lowerSpecConstant);
  table.add(lowerDiscard);
  table.add(lowerDerivative);
}

} // namespace mlir::hlslres::spirv_lowering
