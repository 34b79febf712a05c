// Entry points and their execution modes.

#include "Slots.h"

namespace mlir::hlslres::spirv_lowering {

using spirv::ExecutionMode;

/// How a group's threads form quads; none if their numbers do not fit.
static std::optional<ExecutionMode> getQuadMode(ArrayRef<int32_t> threads) {
  if (threads[0] % 2 == 0 && threads[1] % 2 == 0)
    return ExecutionMode::DerivativeGroupQuadsNV;
  if (threads[0] % 4 == 0 && threads[1] == 1 && threads[2] == 1)
    return ExecutionMode::DerivativeGroupLinearNV;
  return std::nullopt;
}

static SmallVector<ExecutionMode> getPixelModes(const EntryState &own,
                                                EntryPointOp op) {
  auto writes = [&](Semantic semantic) {
    return llvm::any_of(own.signature, [&](auto &entry) {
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
  for (auto [flag, mode] : written)
    if (op.has(flag))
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
  if (own.usesRasterizerOrder)
    modes.push_back(ExecutionMode::PixelInterlockOrderedEXT);
  return modes;
}

static spirv::ExecutionModel getModel(Stage stage) {
  using M = spirv::ExecutionModel;
  // In the order of Stage.
  constexpr M models[] = {M::GLCompute,
                          M::Vertex,
                          M::Fragment,
                          M::Geometry,
                          M::TessellationControl,
                          M::TessellationEvaluation,
                          M::MeshEXT,
                          M::TaskEXT,
                          M::RayGenerationKHR,
                          M::IntersectionKHR,
                          M::AnyHitKHR,
                          M::ClosestHitKHR,
                          M::MissKHR,
                          M::CallableKHR};
  return models[unsigned(stage)];
}

/// The modes that say which primitives come in and go out. Nothing if the state
/// lacks one that the stage needs.
static std::optional<SmallVector<ExecutionMode>>
getPrimitiveModes(Stage stage, StageStateAttr state) {
  using M = ExecutionMode;
  using P = Primitive;
  SmallVector<M> modes;
  auto choose = [&](P primitive, ArrayRef<std::pair<P, M>> choices) {
    for (auto [own, mode] : choices) {
      if (own == primitive) {
        modes.push_back(mode);
        return true;
      }
    }
    return false;
  };
  auto chooseDomain = [&] {
    return choose(state.getInput(), {{P::Line, M::Isolines},
                                     {P::Triangle, M::Triangles},
                                     {P::Quad, M::Quads}});
  };
  bool isComplete = true;
  if (stage == Stage::Geometry) {
    isComplete =
        choose(state.getInput(),
               {{P::Point, M::InputPoints},
                {P::Line, M::InputLines},
                {P::Triangle, M::Triangles},
                {P::LineAdjacent, M::InputLinesAdjacency},
                {P::TriangleAdjacent, M::InputTrianglesAdjacency}}) &&
        choose(state.getOutput(), {{P::Point, M::OutputPoints},
                                   {P::Line, M::OutputLineStrip},
                                   {P::Triangle, M::OutputTriangleStrip}});
  } else if (stage == Stage::Mesh) {
    isComplete =
        choose(state.getOutput(), {{P::Point, M::OutputPoints},
                                   {P::Line, M::OutputLinesEXT},
                                   {P::Triangle, M::OutputTrianglesEXT}});
  } else if (stage == Stage::Domain) {
    isComplete = chooseDomain();
  } else if (stage == Stage::Hull) {
    isComplete =
        chooseDomain() && state.getPatchFunction() && state.getOutputVertices();
    choose(state.getOutput(),
           {{P::Point, M::PointMode},
            {P::TriangleClockwise, M::VertexOrderCw},
            {P::TriangleCounterclockwise, M::VertexOrderCcw}});
    // Direct3D's tessellator takes `pow2` for `integer` too.
    Partitioning spacing = state.getPartitioning();
    modes.push_back(
        spacing == Partitioning::FractionalOdd    ? M::SpacingFractionalOdd
        : spacing == Partitioning::FractionalEven ? M::SpacingFractionalEven
                                                  : M::SpacingEqual);
  }
  return isComplete ? std::optional(modes) : std::nullopt;
}

/// The variables that the entry point lists whether it uses them or not.
static ArrayAttr declarePreserved(Lowering &l, EntryState &entry) {
  llvm::SetVector<Attribute> listed;
  for (ArrayAttr symbols :
       {entry.op.getInputsAttr(), entry.op.getOutputsAttr()})
    if (symbols && l.state.options.preserveInterface)
      for (auto symbol : symbols.getAsRange<FlatSymbolRefAttr>())
        listed.insert(FlatSymbolRefAttr::get(declareSlot(
            l, entry, entry.signature.find(symbol.getAttr())->second)));
  return l.builder.getArrayAttr(listed.getArrayRef());
}

static LogicalResult lowerEntryPoint(Lowering &l, EntryPointOp op) {
  FlatSymbolRefAttr function = op.getFunctionAttr();
  EntryState &own = *l.state.entryOfFunction.at(function.getAttr());
  Stage stage = op.getStage();
  std::optional<ExecutionMode> quads;
  if (hasThreadGroups(stage) && own.firstDerivative &&
      !(quads = getQuadMode(*op.getThreads())))
    return l.refuse("derivatives need numthreads of (4n, 1, 1) or (2n, 2m, k)");
  auto primitives = getPrimitiveModes(stage, own.state);
  if (!primitives)
    return l.refuse("its state does not describe the primitives of " +
                    describeShader(stage));

  spirv::EntryPointOp::create(l.builder, l.location, getModel(stage),
                              function.getValue(), declarePreserved(l, own));
  // A mode that the shader spells out takes the place of ours.
  auto isWritten = [&](ExecutionMode mode) {
    return llvm::is_contained(own.writtenModes, uint32_t(mode));
  };
  auto addMode = [&](ExecutionMode mode, ArrayRef<int32_t> values = {},
                     LocationAttr origin = {}) {
    if (!isWritten(mode))
      spirv::ExecutionModeOp::create(
          l.builder, origin ? Location(origin) : l.location,
          function.getValue(), mode, l.builder.getI32ArrayAttr(values));
  };
  // Vulkan takes no count of 0.
  auto addCount = [&](ExecutionMode mode, uint32_t count) {
    addMode(mode, int32_t(std::max(count, 1U)));
  };
  if (hasThreadGroups(stage) && !isWritten(ExecutionMode::LocalSizeId))
    addMode(ExecutionMode::LocalSize, *op.getThreads());
  if (quads)
    addMode(*quads, {}, own.firstDerivative);
  for (ExecutionMode mode :
       stage == Stage::Pixel ? getPixelModes(own, op) : *primitives)
    addMode(mode);
  if (stage == Stage::Geometry)
    addCount(ExecutionMode::Invocations, own.state.getInstances());
  if (stage == Stage::Geometry || stage == Stage::Hull || stage == Stage::Mesh)
    addCount(ExecutionMode::OutputVertices, own.state.getOutputVertices());
  if (stage == Stage::Mesh)
    addCount(ExecutionMode::OutputPrimitivesEXT,
             own.state.getOutputPrimitives());
  if (op.has(StageModes::DenormPreserve))
    addMode(ExecutionMode::DenormPreserve, /*bits=*/32);
  if (op.has(StageModes::DenormFlush))
    addMode(ExecutionMode::DenormFlushToZero, /*bits=*/32);
  // It is what keeps helper lanes active in wave operations, too.
  if (op.getMaximalReconvergence() || op.has(StageModes::HelpersInWaves))
    spirv_ext::MaximalReconvergenceOp::create(l.builder, l.location, function);
  return l.erase();
}

StringAttr addHullWrapper(Lowering &l, EntryState &entry) {
  StringAttr points = l.state.makeSymbol(entry.function.getValue() + ".points");
  l.state.entryOfFunction[points] = &entry;
  OpBuilder::InsertionGuard guard(l.builder);
  auto wrapper =
      spirv::FuncOp::create(l.builder, l.location, entry.function.getValue(),
                            l.builder.getFunctionType({}, {}));
  l.builder.createBlock(&wrapper.getBody());
  auto call = [&](FlatSymbolRefAttr callee) {
    spirv::FunctionCallOp::create(l.builder, l.location, Type(), callee,
                                  ValueRange());
  };
  call(FlatSymbolRefAttr::get(points));
  spirv::ControlBarrierOp::create(
      l.builder, l.location, spirv::Scope::Workgroup, spirv::Scope::Invocation,
      spirv::MemorySemantics::None);
  Value point = l.load(pointAtBuiltIn(l, entry, spirv::BuiltIn::InvocationId,
                                      l.builder.getI32Type()));
  l.when(l.test<spirv::IEqualOp>({point, l.word(0)}),
         [&] { call(entry.state.getPatchFunction()); });
  spirv::ReturnOp::create(l.builder, l.location);
  return points;
}

void addEntryPointPatterns(PatternTable &table) {
  table.setLabel("spirv-signature");
  table.add(lowerEntryPoint);
}

} // namespace mlir::hlslres::spirv_lowering
