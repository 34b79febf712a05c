// Wraps an entry point: reads its inputs, and writes its outputs at the end.

#include "Lowering.h"

#include "HLSLRes/Analysis/RootSignature.h"
#include "HLSLRes/Dialect/HLSLRes/SystemValues.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir::hlslres::frontend {

/// What a member takes over from the struct or the parameter around it.
struct Lowering::SignatureWalk {
  Stage stage;
  bool isInput;
  SmallVectorImpl<Attribute> &elements;
  Specifiers specifiers = Specifiers::None;
  /// The outermost variable that has a semantic, and its next index.
  const Variable *named = nullptr;
  uint32_t *nextIndex = nullptr;
  uint32_t *nextLocation = nullptr;
};

static Interpolation getInterpolation(Specifiers specifiers) {
  constexpr std::pair<Specifiers, Interpolation> pairs[] = {
      {Specifiers::NoInterpolation, Interpolation::NoInterpolation},
      {Specifiers::NoPerspective, Interpolation::NoPerspective},
      {Specifiers::Centroid, Interpolation::Centroid},
      {Specifiers::Sample, Interpolation::Sample}};
  Interpolation all = Interpolation::None;
  for (auto [specifier, flag] : pairs)
    if (hasAny(specifiers, specifier))
      all = all | flag;
  return all;
}

/// What -Gec makes of the semantics of Direct3D 9.
static StringRef modernize(StringRef semantic, Stage stage, bool isInput) {
  std::string name = semantic.upper();
  if (stage == Stage::Pixel && !isInput)
    return name == "COLOR"   ? "SV_Target"
           : name == "DEPTH" ? "SV_Depth"
                             : semantic;
  bool isPosition =
      stage == Stage::Pixel ? name == "VPOS" : !isInput && name == "POSITION";
  return isPosition ? "SV_Position" : semantic;
}

void Lowering::exchangeRows(StageVariableOp element, ArrayRef<Place> leaves,
                            bool isInput) {
  TypePtr type = leaves.front().type;
  bool byColumns = type->is(SourceType::Matrix) && !memory.isRowMajor(type);
  bool isPosition = element.getSemantic() == Semantic::Position &&
                    options.forVulkan && type->numLeaves == 4 &&
                    isFloat(type->scalar) && type->rows == 1;
  auto changeLane = [&](Value vector, unsigned lane, auto change) {
    MathBuilder::Lanes lanes = b.split(vector);
    lanes[lane] = change(lanes[lane]);
    return b.join(lanes);
  };
  uint32_t row = 0;
  for (const Place &leaf : leaves) {
    RValue value =
        isInput ? RValue{type, {}, byColumns} : b.orient(load(leaf), byColumns);
    value.parts.resize(byColumns ? type->columns : type->rows);
    for (Value &part : value.parts) {
      Value index = isa<ArrayType>(element.getType()) ? b.word(row++) : Value();
      if (isInput) {
        part = InputLoadOp::create(b, element.getRowType(),
                                   element.getSymName(), index);
        if (type->scalar == Scalar::Bool)
          part = b.isNonZero(part);
        if (isPosition && options.invertsW && options.stage == Stage::Pixel)
          part = changeLane(part, 3,
                            [&](Value w) { return b.div(b.real(w, 1), w); });
        continue;
      }
      if (isPosition && options.invertsY)
        part = changeLane(part, 1, [&](Value y) { return b.neg(y); });
      if (type->scalar == Scalar::Bool)
        part = b.resize(b.getI32Type(), part);
      OutputStoreOp::create(b, part, element.getSymName(), index);
    }
    if (isInput)
      store(leaf, value);
  }
}

/// `leaves` are the scalars, vectors or matrices that are the element's rows.
void Lowering::lowerElement(const Variable &variable, ArrayRef<Place> leaves,
                            SignatureWalk &walk) {
  TypePtr type = leaves.front().type;
  const SourceAttribute *builtIn = variable.findAttribute("vk::builtin");
  if (builtIn && !options.forVulkan)
    builtIn = nullptr;
  if (builtIn && builtIn->text != "PointSize")
    return error(builtIn->at,
                 "the built-in '" + builtIn->text + "' is not supported");
  if (!type->isNumeric())
    return error(variable.at,
                 "an entry point cannot take or give '" + type->str() + "'");
  if (!walk.named && !builtIn)
    return error(variable.at,
                 (variable.name ? "'" + variable.getName().str() + "'"
                                : "the result of an entry point") +
                     " needs a semantic");
  Position at = walk.named ? walk.named->semanticAt : builtIn->at;
  StringRef name = builtIn ? "SV_PointSize"
                           : splitSemantic(walk.named->semantic->text).first;
  if (options.isBackwardCompatible)
    name = modernize(name, walk.stage, walk.isInput);
  const SemanticInfo *info = findSemantic(name);
  std::optional<SignaturePoint> point =
      getSignaturePoint(walk.stage, walk.isInput);
  if (!info || !point || info->getRole(*point) == SemanticRole::Refused)
    return error(at, "the semantic '" + name + "' is not valid for a " +
                         stringifyEnum(walk.stage) + " shader's " +
                         (walk.isInput ? "input" : "output"));
  locate(position = at);
  if (info->systemValue) {
    RValue id{nullptr, {SystemValueOp::create(b, *info->systemValue)}};
    id.type = types.getLanes(Scalar::UInt,
                             std::max(getNumParts(id.get().getType()), 1U));
    if (leaves.size() != 1 || type->rows != 1 ||
        type->columns > id.type->columns || !isInteger(type->scalar))
      return error(at,
                   "'" + name + "' cannot be '" + variable.type->str() + "'");
    return store(leaves.front(), b.convertValue(id, type));
  }

  Type row = memory.get(type, Flavor::Variable);
  uint32_t rows = leaves.size();
  if (auto matrix = dyn_cast<MatrixType>(row)) {
    row = matrix.getVectorType();
    rows *= matrix.getNumVectors();
  }
  uint32_t index =
      builtIn ? 0 : std::exchange(*walk.nextIndex, *walk.nextIndex + rows);
  Interpolation interpolation = getInterpolation(walk.specifiers);
  OpBuilder builder = getDeclarationBuilder();
  auto element = StageVariableOp::create(
      builder, b.getLoc(),
      claimName(((walk.isInput ? "in.var." : "out.var.") + name + Twine(index))
                    .str()),
      name, index, rows > 1 ? ArrayType::get(b.getContext(), rows, row) : row,
      walk.nextLocation && options.forVulkan
          ? b.getI32IntegerAttr(
                std::exchange(*walk.nextLocation, *walk.nextLocation + rows))
          : nullptr,
      interpolation == Interpolation::None
          ? nullptr
          : InterpolationAttr::get(b.getContext(), interpolation),
      isSigned(type->scalar));
  if (ScalarFlags flags = MemoryTypes::getScalarFlags(type) &
                          (ScalarFlags::Bool | ScalarFlags::Min16);
      flags != ScalarFlags::None)
    element.setScalar(flags);
  walk.elements.push_back(FlatSymbolRefAttr::get(element));
  exchangeRows(element, leaves, walk.isInput);
}

/// `same` has the variable's place in each element of the arrays around it.
void Lowering::lowerSignature(const Variable &variable, ArrayRef<Place> same,
                              SignatureWalk walk) {
  constexpr uint64_t maxLeaves = 4096;
  refuseVulkanAttributes(variable);
  if (variable.type->isUnbounded() || variable.type->numLeaves > maxLeaves)
    error(variable.at,
          "'" + variable.type->str() + "' is too large for a signature");
  if (hasFailed || variable.type->numLeaves == 0)
    return;
  uint32_t index = 0, location = 0;
  if (variable.semantic && !walk.named) {
    index = splitSemantic(variable.semantic->text).second;
    walk.named = &variable;
    walk.nextIndex = &index;
  }
  if (const SourceAttribute *written = variable.findAttribute("vk::location")) {
    location = written->numbers[0];
    walk.nextLocation = &location;
  }
  if (getInterpolation(variable.specifiers) != Interpolation::None ||
      variable.has(Specifiers::Linear))
    walk.specifiers = variable.specifiers;

  SmallVector<Place, 0> leaves(same);
  while (leaves.front().type->is(SourceType::Array)) {
    SmallVector<Place, 0> elements;
    for (const Place &array : leaves)
      for (uint32_t element : llvm::seq(array.type->size))
        elements.push_back(getPart(array, b.getIndexAttr(element)));
    leaves = std::move(elements);
  }
  const Record *record = leaves.front().type->record;
  if (!record)
    return lowerElement(variable, leaves, walk);
  // Under one semantic the indices follow the memory; otherwise each member is
  // an array of its own.
  size_t together = walk.named ? 1 : leaves.size();
  for (ArrayRef<Place> rest = leaves; !rest.empty();
       rest = rest.drop_front(together))
    for (const Variable *field : record->fields)
      lowerSignature(*field,
                     llvm::map_to_vector<0>(rest.take_front(together),
                                            [&](const Place &place) {
                                              return getField(place, *field);
                                            }),
                     walk);
}

void Lowering::addRootSignature(const Function &root, EntryPointOp entry) {
  const SourceAttribute *written = root.findAttribute("rootsignature");
  if (!written && !source.rootSignature)
    return;
  llvm::Expected<SmallVector<int32_t>> words = parseRootSignature(
      source.rootSignature ? *source.rootSignature : written->text);
  if (words)
    return entry.setRootSignature(ArrayRef(*words));
  std::string fault = toString(words.takeError());
  if (!options.forVulkan)
    error(written ? written->at : root.at, "in the root signature, " + fault);
}

void Lowering::lowerEntryPoint(const Function &root, Stage stage) {
  if (!llvm::is_contained({Stage::Compute, Stage::Vertex, Stage::Pixel}, stage))
    return error(root.at, stringifyEnum(stage) + " shaders are not supported");
  if (const SourceAttribute *planes = root.findAttribute("clipplanes"))
    return error(planes->at, "'clipplanes' is not supported");
  if (const SourceAttribute *helpers =
          root.findAttribute("waveopsincludehelperlanes"))
    return error(helpers->at, "'WaveOpsIncludeHelperLanes' is not supported");
  refuseVulkanAttributes(root);
  startFunction(root, {}, {});
  SmallVector<Attribute> inputs, outputs;
  SmallVector<Place, 0> passed;
  for (const Variable *parameter : root.parameters) {
    passed.push_back(makeVariable(parameter->type));
    passed.back().isPrecise = parameter->has(Specifiers::Precise);
    if (parameter->has(Specifiers::In) || !parameter->has(Specifiers::Out))
      lowerSignature(*parameter, passed.back(),
                     {stage, /*isInput=*/true, inputs});
  }
  initializeStatics(root, /*isEntryPoint=*/true);
  for (auto [parameter, place] : llvm::zip_equal(root.parameters, passed))
    places[parameter] = place;
  Place result = expand(root);
  lowerSignature(*root.result, result, {stage, /*isInput=*/false, outputs});
  for (auto [parameter, place] : llvm::zip_equal(root.parameters, passed))
    if (parameter->has(Specifiers::Out))
      lowerSignature(*parameter, place, {stage, /*isInput=*/false, outputs});
  finishFunction({});

  OpBuilder builder = getDeclarationBuilder();
  auto entry = EntryPointOp::create(builder, function.getLoc(), stage,
                                    function.getSymName());
  auto getNumbers = [&](StringRef name) {
    const SourceAttribute *written = root.findAttribute(name);
    return written ? SmallVector<int32_t>(written->numbers)
                   : SmallVector<int32_t>();
  };
  if (stage == Stage::Compute)
    entry.setThreads(ArrayRef(getNumbers("numthreads")));
  if (SmallVector<int32_t> sizes = getNumbers("wavesize");
      !sizes.empty() && !options.forVulkan) {
    sizes.resize(sizes.size() == 1 ? 1 : 3);
    entry.setWaveSize(ArrayRef(sizes));
  }
  if (!inputs.empty())
    entry.setInputsAttr(b.getArrayAttr(inputs));
  if (!outputs.empty())
    entry.setOutputsAttr(b.getArrayAttr(outputs));
  entry.setEarlyDepthStencil(stage == Stage::Pixel &&
                             root.findAttribute("earlydepthstencil"));
  addRootSignature(root, entry);
}

} // namespace mlir::hlslres::frontend
