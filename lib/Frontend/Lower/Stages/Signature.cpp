#include "Signature.h"

#include "Analysis/Decorations.h"
#include "HLSLRes/Dialect/HLSLRes/SystemValues.h"
#include "Utils/Math/Formulas.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir::hlslres::frontend {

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

/// The semantic that stands for a `vk::builtin`; empty if none does.
static StringRef findBuiltInSemantic(StringRef name) {
  return llvm::StringSwitch<StringRef>(name)
      .Case("PointSize", "SV_PointSize")
      .Case("BaseVertex", "SV_StartVertexLocation")
      .Case("BaseInstance", "SV_StartInstanceLocation")
      .Case("DrawIndex", "SV_DrawIndex")
      .Case("DeviceIndex", "SV_DeviceIndex")
      .Case("HelperInvocation", "SV_HelperInvocation")
      .Default("");
}

/// The bit fields of a word are exchanged together, as the first of them.
static bool takesMemory(const Variable &field) {
  return !field.hasNoBits && field.bitOffset == 0;
}

/// For Vulkan, DXC gives each row a location, whatever the source says.
bool Lowering::Signature::isByColumns(TypePtr type) const {
  return type->is(SourceType::Matrix) &&
         (lowering.source.isForVulkan() ? type->columns == 1
                                        : !lowering.memory.isRowMajor(type));
}

uint32_t Lowering::Signature::countRows(TypePtr type) const {
  if (type->numLeaves == 0)
    return 0;
  if (type->is(SourceType::Array))
    return type->size * countRows(type->element);
  if (!type->record)
    return isByColumns(type) ? type->columns : type->rows;
  uint32_t rows = 0;
  for (const Variable *field : type->record->fields)
    rows += takesMemory(*field) ? countRows(field->type) : 0;
  return rows;
}

StageVariableOp Lowering::Signature::declare(StringRef name, uint32_t index,
                                             Type type) {
  OpBuilder builder = lowering.getDeclarationBuilder();
  auto element = StageVariableOp::create(
      builder, b.getLoc(),
      lowering.claimName(((isInput ? "in.var." : "out.var.") + name +
                          (index ? Twine(index) : Twine()))
                             .str()),
      name, index, type);
  element.setRate(rate);
  if (view && view->stream)
    element.setStream(view->stream);
  elements.push_back(element);
  return element;
}

/// Null if the element is new.
StageVariableOp Lowering::Signature::findShared(StringRef name, uint32_t index,
                                                Type type) {
  for (StageVariableOp other : ArrayRef(elements).take_front(numShared)) {
    if (other.getRate() != rate || other.getSemanticIndex() != index ||
        !other.getSemanticName().equals_insensitive(name))
      continue;
    if (other.getType() != type)
      lowering.error(lowering.position,
                     "the hull shader has another type for '" + name + "'");
    return other;
  }
  if (view && view->kind == StageView::ControlPoints)
    lowering.error(lowering.position,
                   "the hull shader gives no '" + name + "'");
  return {};
}

Value Lowering::Signature::loadRow(StageVariableOp element, Value row) {
  Value value = lowering.loadInput(element, /*vertex=*/{}, row);
  Semantic semantic = element.getSemantic();
  StringRef base =
      semantic == Semantic::VertexId && options.subtractsBaseVertex
          ? "SV_StartVertexLocation"
      : semantic == Semantic::InstanceId && options.subtractsBaseInstance
          ? "SV_StartInstanceLocation"
          : "";
  if (base.empty() || stage != Stage::Vertex || !lowering.source.isForVulkan())
    return value;
  return b.sub(value, loadRow(declare(base, 0, value.getType()), {}));
}

void Lowering::Signature::storeRow(StageVariableOp element, Value row,
                                   Value value) {
  if (element.getSemantic() == Semantic::Position &&
      getNumParts(element.getType()) == 4 && !row)
    position = value;
  lowering.storeOutput(element, /*vertex=*/{}, row, value);
}

void Lowering::Signature::addToView(StageVariableOp element, TypePtr type,
                                    ArrayRef<Leaf> leaves) {
  bool isTransposed = type->is(SourceType::Matrix) &&
                      isByColumns(type) == lowering.memory.isRowMajor(type);
  for (auto [number, leaf] : llvm::enumerate(leaves))
    view->leaves[llvm::map_to_vector<4>(
        ArrayRef(leaf.place.path).drop_front(view->isArrayed),
        [](OpFoldResult step) { return *getConstantIntValue(step); })] = {
        element, uint32_t(number * countRows(type)), isTransposed};
}

void Lowering::Signature::exchange(StageVariableOp element, TypePtr type,
                                   ArrayRef<Leaf> leaves) {
  bool byColumns = isByColumns(type), isBool = type->scalar == Scalar::Bool;
  uint32_t next = 0;
  for (const Leaf &leaf : leaves) {
    RValue value = isInput ? RValue{type, {}, byColumns}
                           : b.orient(lowering.load(leaf.place), byColumns);
    value.parts.resize(countRows(type));
    for (Value &part : value.parts) {
      Value row = isa<ArrayType>(element.getType()) ? b.word(next++) : Value();
      if (isInput)
        part =
            isBool ? b.isNonZero(loadRow(element, row)) : loadRow(element, row);
      else
        storeRow(element, row, isBool ? b.resize(b.getI32Type(), part) : part);
    }
    if (isInput)
      lowering.store(leaf.place, value);
  }
}

void Lowering::Signature::describe(StageVariableOp element,
                                   const Variable &variable, TypePtr type,
                                   const Outer &outer) {
  if (!outer.decorations.empty())
    element->setDiscardableAttr(HLSLResDialect::decorationsAttrName,
                                b.getArrayAttr(outer.decorations));
  if (outer.nextLocation)
    element.setLocation(std::exchange(
        *outer.nextLocation, *outer.nextLocation + element.getNumRows()));
  if (Interpolation all = getInterpolation(outer.specifiers);
      all != Interpolation::None)
    element.setInterpolation(all);
  element.setIsSigned(isSigned(type->scalar));
  ScalarFlags flags = MemoryTypes::getScalarFlags(type) &
                      (ScalarFlags::Bool | ScalarFlags::Min16);
  if (type->normalization != Normalization::None)
    flags = flags |
            (type->normalization == Normalization::Unorm ? ScalarFlags::Unorm
                                                         : ScalarFlags::Snorm);
  if (flags != ScalarFlags::None)
    element.setScalar(flags);
  const SourceAttribute *index = variable.findAttribute("vk::index");
  if (!index || !lowering.source.isForVulkan())
    return;
  if (element.getSemantic() != Semantic::Target || index->numbers[0] > 1)
    return lowering.error(index->at,
                          "'vk::index' is 0 or 1, and needs 'SV_Target'");
  element.setBlendIndex(index->numbers[0]);
}

/// `leaves` are the scalars, vectors or matrices that are the element's rows.
void Lowering::Signature::addElement(const Variable &variable,
                                     ArrayRef<Leaf> leaves,
                                     const Outer &outer) {
  TypePtr type = variable.type->getInnermost();
  const SourceAttribute *builtIn = variable.findAttribute("vk::builtin");
  if (builtIn && !lowering.source.isForVulkan())
    builtIn = nullptr;
  if (builtIn && findBuiltInSemantic(builtIn->text).empty())
    return lowering.error(builtIn->at, "the built-in '" + builtIn->text +
                                           "' is not supported");
  if (!type->isNumeric())
    return lowering.error(variable.at, "an entry point cannot take or give '" +
                                           type->str() + "'");
  if (!outer.named && !builtIn)
    return lowering.error(variable.at,
                          (variable.name ? "'" + variable.getName().str() + "'"
                                         : "the result of an entry point") +
                              " needs a semantic");
  Position at = outer.named ? outer.named->semanticAt : builtIn->at;
  StringRef name = builtIn ? findBuiltInSemantic(builtIn->text)
                           : splitSemantic(outer.named->semantic->text).first;
  if (options.isBackwardCompatible)
    name = modernize(name, stage, isInput);
  const SemanticInfo *info = findSemantic(name);
  std::optional<SignaturePoint> point = getSignaturePoint(stage, isInput, rate);
  if (!info || !point || info->getRole(*point) == SemanticRole::Refused ||
      (lowering.isInPatchFunction &&
       info->semantic == Semantic::OutputControlPointId))
    return lowering.error(at, "the semantic '" + name + "' is not valid for " +
                                  describeShader(stage) + "'s " +
                                  (isInput ? "input" : "output"));
  lowering.locate(lowering.position = at);
  if (info->systemValue) {
    RValue id{nullptr, {SystemValueOp::create(b, *info->systemValue)}};
    id.type = lowering.types.getLanes(
        Scalar::UInt, std::max(getNumParts(id.get().getType()), 1U));
    if (leaves.size() != 1 || type->rows != 1 ||
        type->columns > id.type->columns || !isInteger(type->scalar))
      return lowering.error(at, "'" + name + "' cannot be '" +
                                    variable.type->str() + "'");
    return lowering.store(leaves.front().place, b.convertValue(id, type));
  }

  SmallVector<int32_t> indices;
  for (const Leaf &leaf : leaves)
    for (uint32_t row : llvm::seq(countRows(type)))
      indices.push_back(builtIn ? indices.size() : leaf.index + row);
  Type row =
      b.getLanesType(type->scalar == Scalar::Bool ? Scalar::UInt : type->scalar,
                     isByColumns(type) ? type->rows : type->columns);
  Type whole = indices.size() > 1
                   ? ArrayType::get(b.getContext(), indices.size(), row)
                   : row;
  StageVariableOp element = findShared(name, indices.front(), whole);
  if (lowering.hasFailed)
    return;
  if (!element) {
    element = declare(name, indices.front(), whole);
    if (uint32_t(indices.back()) - indices.front() + 1 != indices.size())
      element.setIndices(ArrayRef(indices));
    describe(element, variable, type, outer);
    if (!builtIn && indices.front() == 0 &&
        llvm::isDigit(outer.named->semantic->text.back()))
      element->setDiscardableAttr(HLSLResDialect::sourceNameAttrName,
                                  b.getStringAttr(outer.named->semantic->text));
  }
  if (view)
    addToView(element, type, leaves);
  else
    exchange(element, type, leaves);
}

/// The decoration for a `vk::builtin` that no semantic stands for in this
/// stage.
static std::optional<int32_t> findPlainBuiltIn(StringRef name, Stage stage,
                                               bool isInput) {
  constexpr int32_t deviceIndex = 4438, viewportMask = 5253;
  if (name == "DeviceIndex" && isInput && stage == Stage::Compute)
    return deviceIndex;
  if (name == "ViewportMaskNV" && !isInput)
    return viewportMask;
  return std::nullopt;
}

/// Takes an input or output that is a built-in by its number. It needs no
/// element, since only Vulkan has it.
bool Lowering::Signature::addInlineBuiltIn(const Variable &variable,
                                           ArrayRef<Leaf> same, Outer &outer) {
  constexpr auto builtIn = int32_t(InlineDecoration::BuiltIn);
  if (const SourceAttribute *named = variable.findAttribute("vk::builtin"))
    if (auto number = findPlainBuiltIn(named->text, stage, isInput);
        number && lowering.source.isForVulkan())
      outer.decorations.push_back(b.getDenseI32ArrayAttr({builtIn, *number}));
  if (!findDecoration(outer.decorations, builtIn))
    return false;
  if (view || same.size() != 1 || variable.type->getInnermost()->record) {
    lowering.error(variable.at,
                   "this built-in is not supported on a struct, in an array of "
                   "structs, or for each vertex or primitive");
    return true;
  }
  GlobalOp global;
  Place own = lowering.declareInlineVariable(
      global, variable, isInput ? MemorySpace::Input : MemorySpace::Output,
      llvm::to_vector(outer.decorations));
  if (!lowering.hasFailed)
    isInput ? lowering.copy(own, same[0].place)
            : lowering.copy(same[0].place, own);
  return true;
}

/// `same` has the variable's place in each element of the arrays around it.
void Lowering::Signature::add(const Variable &variable, ArrayRef<Leaf> same,
                              Outer outer) {
  constexpr uint64_t maxLeaves = 4096;
  lowering.applyVulkanAttributes(variable, &outer.decorations);
  if (variable.type->isUnbounded() || variable.type->numLeaves > maxLeaves)
    lowering.error(variable.at, "'" + variable.type->str() +
                                    "' is too large for a signature");
  if (lowering.hasFailed || variable.type->numLeaves == 0 ||
      addInlineBuiltIn(variable, same, outer))
    return;
  SmallVector<Leaf, 0> leaves(same);
  if (variable.semantic && !outer.named) {
    outer.named = &variable;
    for (auto [number, leaf] : llvm::enumerate(leaves))
      leaf.index = splitSemantic(variable.semantic->text).second +
                   number * countRows(variable.type);
  }
  uint32_t location = 0;
  if (const SourceAttribute *written = variable.findAttribute("vk::location")) {
    location = written->numbers[0];
    outer.nextLocation = &location;
  }
  if (DenseI32ArrayAttr written = findDecoration(
          outer.decorations, int32_t(InlineDecoration::Location))) {
    location = written[1];
    outer.nextLocation = &location;
    llvm::erase(outer.decorations, written);
  }
  if (getInterpolation(variable.specifiers) != Interpolation::None ||
      variable.has(Specifiers::Linear))
    outer.specifiers = variable.specifiers;

  TypePtr type = variable.type;
  for (; type->is(SourceType::Array); type = type->element) {
    uint32_t rows = countRows(type->element);
    for (const Leaf &array : std::exchange(leaves, {}))
      for (uint32_t index : llvm::seq(type->size))
        leaves.push_back({lowering.getPart(array.place, b.getIndexAttr(index)),
                          array.index + index * rows});
  }
  if (!type->record)
    return addElement(variable, leaves, outer);
  // Each member is an array of its own. Under one semantic, Vulkan's locations
  // follow the memory instead.
  size_t together =
      outer.named && leaves.size() > 1 && lowering.source.isForVulkan()
          ? 1
          : leaves.size();
  for (ArrayRef<Leaf> rest = leaves; !rest.empty();
       rest = rest.drop_front(together)) {
    uint32_t rows = 0;
    for (const Variable *field : type->record->fields) {
      if (!takesMemory(*field))
        continue;
      SmallVector<Leaf, 0> parts;
      for (const Leaf &leaf : rest.take_front(together))
        parts.push_back(
            {lowering.getWord(lowering.getField(leaf.place, *field)),
             leaf.index + rows});
      Variable whole = *field;
      whole.type = parts.front().place.type;
      add(whole, parts, outer);
      rows += countRows(field->type);
    }
  }
}

void Lowering::Signature::addClipPlanes(const SourceAttribute &written) {
  if (!position)
    return lowering.error(written.at,
                          "'clipplanes' needs an output with 'SV_Position'");
  Value point = position;
  if (!getElementTypeOrSelf(point).isF32())
    point = b.convertLanes(point, Scalar::Half, Scalar::Float);
  for (auto [index, plane] : llvm::enumerate(written.planes)) {
    // A 0 leaves a plane out.
    if (plane->isConstant() &&
        llvm::all_of(plane->constants,
                     [](Constant lane) { return lane.bits == 0; }))
      continue;
    Value distance = formulas::dot(b, point, lowering.lowerValue(*plane).get());
    storeRow(declare("SV_ClipDistance", index, distance.getType()), {},
             distance);
  }
}

void Lowering::Signature::add(const Variable &variable, const Place &place,
                              std::optional<Rate> ownRate) {
  rate = ownRate;
  add(variable, Leaf{place, 0}, {});
}

void Lowering::Signature::add(const Variable &variable, StageView &ownView,
                              std::optional<Rate> ownRate) {
  llvm::SaveAndRestore inView(view, &ownView);
  Place one = view->isArrayed ? lowering.getPart(view->place, b.getIndexAttr(0))
                              : view->place;
  Variable element = variable;
  element.type = one.type;
  add(element, one, ownRate);
}

} // namespace mlir::hlslres::frontend
