// Wraps an entry point: reads its inputs, and writes its outputs at the end.

#include "Signature.h"

#include "Frontend/Builtins/Objects.h"
#include "HLSLRes/Analysis/RootSignature.h"

namespace mlir::hlslres::frontend {

void Lowering::addRootSignature(EntryPointOp entry) {
  const SourceAttribute *written =
      root->function->findAttribute("rootsignature");
  if ((!written && !source.rootSignature) || isRayStage(*root->stage))
    return;
  llvm::Expected<SmallVector<int32_t>> words = parseRootSignature(
      source.rootSignature ? *source.rootSignature : written->text,
      /*isLocal=*/false, options.rootSignatureMinor);
  if (words)
    return entry.setRootSignature(ArrayRef(*words));
  std::string fault = toString(words.takeError());
  if (!source.isForVulkan())
    error(written ? written->at : root->function->at,
          "in the root signature, " + fault);
}

Place Lowering::getIncoming(const Variable &parameter) {
  Stage stage = *root->stage;
  MemorySpace space = &parameter == root->hitAttributes
                          ? MemorySpace::HitAttributes
                      : stage == Stage::Mesh     ? MemorySpace::MeshPayload
                      : stage == Stage::Callable ? MemorySpace::CallData
                                                 : MemorySpace::RayPayload;
  if (space == MemorySpace::RayPayload)
    declarePayload(parameter.type);
  Place place{Place::Memory, parameter.type};
  if (parameter.type->holdsData)
    place.root = IncomingOp::create(
        b,
        RefType::get(b.getContext(), memory.getRecord(parameter.type), space));
  if (parameter.has(Specifiers::Out))
    return place;
  place.isFixed = true;
  return take(parameter, place);
}

Place Lowering::takeInput(const Variable &parameter, Interface &interface,
                          Signature &inputs) {
  using S = Specifiers;
  TypePtr type = parameter.type;
  Stage stage = *root->stage;
  if (&parameter == root->payload || &parameter == root->hitAttributes)
    return getIncoming(parameter);
  if (isA(type, ObjectClass::Patch) &&
      llvm::is_contained({Stage::Hull, Stage::Domain, Stage::Geometry},
                         stage)) {
    bool isOwnOutput =
        stage == Stage::Hull && type->object->name == "OutputPatch";
    StageView &view =
        makeView(isOwnOutput ? StageView::ControlPoints : StageView::Input,
                 types.getArray(type->element, type->size), /*isArrayed=*/true);
    if (isOwnOutput)
      Signature(*this, /*isInput=*/false, interface.outputs)
          .add(parameter, view);
    else
      inputs.add(parameter, view, Rate::Vertex);
    return getViewObject(type);
  }
  bool isOfVertices = stage == Stage::Geometry &&
                      parameter.has(S::Point | S::Line | S::Triangle |
                                    S::LineAdjacent | S::TriangleAdjacent);
  // An index into a copy would hide which input is evaluated.
  bool mayBeEvaluated = stage == Stage::Pixel && program->evaluatesInputs &&
                        !parameter.isModified && !parameter.has(S::Out) &&
                        (type->isAggregate() || type->is(SourceType::Matrix));
  if (isOfVertices || mayBeEvaluated) {
    StageView &view = makeView(StageView::Input, type, isOfVertices);
    inputs.add(parameter, view,
               isOfVertices ? std::optional(Rate::Vertex) : std::nullopt);
    return isOfVertices ? take(parameter, view.place) : view.place;
  }
  Place place = makeVariable(type);
  place.isPrecise = parameter.has(S::Precise);
  if (parameter.isInput())
    inputs.add(parameter, place);
  return place;
}

/// Of a geometry or mesh shader, which writes its outputs as it goes.
Place Lowering::takeOutput(const Variable &parameter, Signature &outputs) {
  TypePtr type = parameter.type;
  if (isA(type, ObjectClass::Stream)) {
    uint32_t earlier = llvm::count_if(viewStorage, [](const StageView &view) {
      return view.kind == StageView::Output;
    });
    StageView &view =
        makeView(StageView::Output, type->element, /*isArrayed=*/false);
    view.stream = earlier;
    outputs.add(parameter, view);
    return getViewObject(type);
  }
  bool isIndices = parameter.has(Specifiers::Indices);
  StageView &view =
      makeView(isIndices ? StageView::Indices : StageView::Output, type,
               /*isArrayed=*/true);
  if (!isIndices)
    outputs.add(parameter, view,
                parameter.has(Specifiers::Vertices) ? Rate::Vertex
                                                    : Rate::Primitive);
  view.place.isPrecise = parameter.has(Specifiers::Precise);
  return view.place;
}

void Lowering::lowerStageFunction(const Function &own, StringRef name,
                                  Interface &interface) {
  Stage stage = *root->stage;
  llvm::SaveAndRestore ownStatics(statics, Statics());
  startFunction(name, own.at, b.getFunctionType({}, {}));
  if (!options.stage && (isRayStage(stage) || isInPatchFunction))
    describeLinked(function, own,
                   isInPatchFunction ? own.getName() : root->name, {});
  Signature inputs(*this, /*isInput=*/true, interface.inputs),
      outputs(*this, /*isInput=*/false, interface.outputs);
  SmallVector<Place, 0> passed;
  for (const Variable *parameter : own.parameters)
    passed.push_back(
        (stage == Stage::Geometry &&
         isA(parameter->type, ObjectClass::Stream)) ||
                (stage == Stage::Mesh && parameter->has(Specifiers::Out))
            ? takeOutput(*parameter, outputs)
            : takeInput(*parameter, interface, inputs));
  initializeStatics(own, /*isEntryPoint=*/true);
  for (auto [parameter, place] : llvm::zip_equal(own.parameters, passed))
    places[parameter] = place;
  Place result = expand(own);

  std::optional<Rate> rate =
      isInPatchFunction ? std::optional(Rate::Patch) : std::nullopt;
  outputs.add(*own.result, result, rate);
  if (stage != Stage::Geometry && stage != Stage::Mesh && !isRayStage(stage))
    for (auto [parameter, place] : llvm::zip_equal(own.parameters, passed))
      if (parameter->has(Specifiers::Out))
        outputs.add(*parameter, place, rate);
  if (const SourceAttribute *planes = own.findAttribute("clipplanes"))
    outputs.addClipPlanes(*planes);
  finishFunction({});
}

StageStateAttr Lowering::getStageState(FlatSymbolRefAttr patchFunction) {
  const Function &own = *root->function;
  auto getStruct = [&](const Variable *parameter) {
    return parameter ? memory.getRecord(parameter->type) : Type();
  };
  const SourceAttribute *instances = own.findAttribute("instance"),
                        *mostFactor = own.findAttribute("maxtessfactor");
  return StageStateAttr::get(
      b.getContext(), root->input, root->output, root->inputVertices,
      root->outputVertices, root->outputPrimitives,
      instances && root->stage == Stage::Geometry ? instances->numbers[0] : 0,
      root->partitioning,
      mostFactor && patchFunction ? b.getF32FloatAttr(mostFactor->real)
                                  : nullptr,
      patchFunction, getStruct(root->payload), getStruct(root->hitAttributes));
}

void Lowering::lowerEntryPoint(StringRef name) {
  const Function &own = *root->function;
  Stage stage = *root->stage;
  Interface interface;
  lowerStageFunction(own, name, interface);
  FlatSymbolRefAttr patchFunction;
  if (root->patchFunction) {
    llvm::SaveAndRestore inPatchFunction(isInPatchFunction, true);
    lowerStageFunction(*root->patchFunction,
                       claimName(root->patchFunction->fullName), interface);
    patchFunction = FlatSymbolRefAttr::get(function);
  }

  OpBuilder builder = getDeclarationBuilder();
  auto entry =
      EntryPointOp::create(builder, source.getLocation(own.at), stage, name);
  auto getSymbols = [&](ArrayRef<StageVariableOp> elements) {
    return b.getArrayAttr(
        llvm::map_to_vector(elements, [](StageVariableOp element) -> Attribute {
          return FlatSymbolRefAttr::get(element);
        }));
  };
  auto getNumbers = [&](StringRef name) {
    const SourceAttribute *written = own.findAttribute(name);
    return written ? SmallVector<int32_t>(written->numbers)
                   : SmallVector<int32_t>();
  };
  if (hasThreadGroups(stage))
    entry.setThreads(ArrayRef(getNumbers("numthreads")));
  if (SmallVector<int32_t> sizes = getNumbers("wavesize");
      !sizes.empty() && !source.isForVulkan()) {
    sizes.resize(sizes.size() == 1 ? 1 : 3);
    entry.setWaveSize(ArrayRef(sizes));
  }
  if (!interface.inputs.empty())
    entry.setInputsAttr(getSymbols(interface.inputs));
  if (!interface.outputs.empty())
    entry.setOutputsAttr(getSymbols(interface.outputs));
  entry.setEarlyDepthStencil(stage == Stage::Pixel &&
                             own.findAttribute("earlydepthstencil"));
  for (const SourceAttribute &attribute : own.attributes) {
    StringRef name = attribute.name;
    if (name.consume_front("vk::") && stage == Stage::Pixel &&
        source.isForVulkan())
      entry.addModes(symbolizeStageModes(name).value_or(StageModes::None));
  }
  if (own.findAttribute("waveopsincludehelperlanes") && stage == Stage::Pixel)
    entry.addModes(StageModes::HelpersInWaves);
  if (StageStateAttr state = getStageState(patchFunction);
      state != StageStateAttr::get(b.getContext()))
    entry.setStateAttr(state);
  addRootSignature(entry);
}

} // namespace mlir::hlslres::frontend
