// Lowers the attributes that put SPIR-V's own words on a declaration.

#include "Frontend/Lower/Lowering.h"

#include "Frontend/Builtins/Objects.h"

namespace mlir::hlslres::frontend {

static DenseI32ArrayAttr getWords(Builder &builder,
                                  const SourceAttribute &attribute) {
  return builder.getDenseI32ArrayAttr(SmallVector<int32_t>(attribute.numbers));
}

static std::optional<MemorySpace> findSpace(int64_t storageClass) {
  constexpr std::pair<int64_t, MemorySpace> spaces[] = {
      {1, MemorySpace::Input},
      {3, MemorySpace::Output},
      {4, MemorySpace::Groupshared},
      {6, MemorySpace::Static},
      {7, MemorySpace::Local},
      {5328, MemorySpace::OutgoingCallData},
      {5329, MemorySpace::CallData},
      {5338, MemorySpace::OutgoingPayload},
      {5339, MemorySpace::HitAttributes},
      {5342, MemorySpace::RayPayload},
      {5402, MemorySpace::MeshPayload}};
  for (auto [number, space] : spaces)
    if (number == storageClass)
      return space;
  return std::nullopt;
}

std::optional<MemorySpace> Lowering::findWrittenSpace(const Entity &entity) {
  const SourceAttribute *written =
      entity.findAttribute("vk::ext_storage_class");
  return written ? findSpace(written->numbers[0]) : std::nullopt;
}

/// A parameter has the storage class of its argument.
static bool isStoredAsWritten(const Variable &variable, int64_t storageClass) {
  std::optional<MemorySpace> space = findSpace(storageClass);
  return variable.findAttribute("vk::ext_reference") ||
         (space && (variable.storage == Variable::Local ||
                    variable.storage == Variable::Parameter ||
                    (variable.storage == Variable::Static &&
                     space != MemorySpace::Local)));
}

void Lowering::addDecorations(const Entity &entity,
                              SmallVectorImpl<Attribute> &decorations) {
  for (const SourceAttribute &attribute : entity.attributes) {
    StringRef form = attribute.name;
    if (!form.consume_front("vk::ext_decorate") || attribute.numbers.empty() ||
        !source.isForVulkan())
      continue;
    DenseI32ArrayAttr words = getWords(b, attribute);
    if (form == "_string")
      decorations.push_back(b.getArrayAttr(
          {b.getI32IntegerAttr(words[0]), b.getStringAttr(attribute.text)}));
    else
      decorations.push_back(form == "_id" ? Attribute(b.getI32ArrayAttr(words))
                                          : words);
  }
}

/// Those of the inline types that lie anywhere in `type`.
static SmallVector<SourceAttribute, 0> findTypeAttributes(TypePtr type) {
  SmallVector<SourceAttribute, 0> found;
  SetVector<TypePtr> parts;
  parts.insert(type);
  for (size_t next = 0; next < parts.size(); ++next) {
    TypePtr part = parts[next];
    if (part->element)
      parts.insert(part->element);
    if (part->enumeration && part->enumeration->pointee)
      parts.insert(part->enumeration->pointee);
    if (!part->record)
      continue;
    llvm::append_range(found, part->record->attributes);
    for (const Variable *field : part->record->fields)
      parts.insert(field->type);
  }
  return found;
}

void Lowering::applyVulkanAttributes(const Entity &entity,
                                     SmallVectorImpl<Attribute> *decorations) {
  auto isInline = [](const SourceAttribute &attribute) {
    return attribute.name.starts_with("vk::ext_") ||
           attribute.name == "vk::spvexecutionmode" ||
           attribute.text == "unsupported";
  };
  if ((!program->hasTypeAttributes &&
       llvm::none_of(entity.attributes, isInline)) ||
      !source.isForVulkan())
    return;
  const auto *variable = dyn_cast<Variable>(&entity);
  bool isMember = variable && variable->owner;
  SmallVector<SourceAttribute, 0> ofType;
  if (program->hasTypeAttributes)
    ofType = findTypeAttributes(entity.type);
  for (const SourceAttribute &attribute :
       llvm::concat<const SourceAttribute>(entity.attributes, ofType)) {
    StringRef name = attribute.name;
    if (name == "vk::ext_capability")
      SPIRVRequireOp::create(b, getWords(b, attribute), {}, {});
    else if (name == "vk::ext_extension")
      SPIRVRequireOp::create(b, {}, b.getStrArrayAttr(attribute.text), {});
    else if (name == "vk::spvexecutionmode")
      SPIRVRequireOp::create(b, {}, {}, getWords(b, attribute));
    else if (attribute.text == "unsupported" && attribute.numbers.empty())
      error(attribute.at, "'" + name + "' is not supported");
    else if (name.starts_with("vk::ext_decorate") && !decorations && isMember &&
             attribute.numbers[0] !=
                 int32_t(InlineDecoration::RelaxedPrecision))
      error(attribute.at,
            "'" + name + "' is not supported on a buffer's member");
    else if (name == "vk::ext_storage_class" && variable &&
             !isStoredAsWritten(*variable, attribute.numbers[0]))
      error(attribute.at, "the storage class " + Twine(attribute.numbers[0]) +
                              " is not supported on this variable");
  }
  if (decorations)
    addDecorations(entity, *decorations);
}

Place Lowering::declareInlineVariable(GlobalOp &global, const Variable &named,
                                      MemorySpace space,
                                      SmallVector<Attribute> decorations) {
  TypePtr type = named.type, inner = type->getInnermost();
  if (!memory.get(type, Flavor::Variable) ||
      (type->holdsObjects && !isA(inner, ObjectClass::InlineType)))
    error(named.at,
          "a built-in, or a variable with a storage class, holds no resource");
  if (hasFailed)
    return Place{Place::Memory, type};
  if (!global) {
    DenseI32ArrayAttr flat =
        b.getDenseI32ArrayAttr(int32_t(InlineDecoration::Flat));
    if (space == MemorySpace::Input && root->stage == Stage::Pixel &&
        inner->isNumeric() && isInteger(inner->scalar) &&
        !llvm::is_contained(decorations, flat))
      decorations.push_back(flat);
    global = makeGlobal(!named.fullName.empty() ? named.fullName
                        : named.name            ? named.getName()
                                                : "result",
                        named.at, type, space, {});
    if (type->is(SourceType::Number))
      global.setType(b.getLanesType(type->scalar));
    // The pipeline may see it.
    global.setPublic();
    global->setDiscardableAttr(HLSLResDialect::decorationsAttrName,
                               b.getArrayAttr(decorations));
  }
  return Place{Place::Memory, type, {}, AddressOfOp::create(b, global)};
}

std::optional<Place> Lowering::getInlineVariable(const Variable &variable) {
  if (variable.attributes.empty() || !source.isForVulkan())
    return std::nullopt;
  MemorySpace space = findWrittenSpace(variable).value_or(MemorySpace::Local);
  SmallVector<Attribute> decorations;
  for (const SourceAttribute &attribute : variable.attributes) {
    if (!attribute.name.starts_with("vk::ext_builtin_") ||
        attribute.numbers.empty())
      continue;
    space = attribute.name.ends_with("input") ? MemorySpace::Input
                                              : MemorySpace::Output;
    decorations.push_back(b.getDenseI32ArrayAttr(
        {int32_t(InlineDecoration::BuiltIn), int32_t(attribute.numbers[0])}));
  }
  if (space == MemorySpace::Local)
    return std::nullopt;
  applyVulkanAttributes(variable, &decorations);
  if (variable.value && variable.storage != Variable::Local)
    error(variable.at, "a built-in, or a global with a storage class, has no "
                       "initializer");
  if (space == MemorySpace::Input && (variable.isModified || variable.value))
    error(variable.at, "an input cannot be written");
  return declareInlineVariable(statics.written[&variable], variable, space,
                               decorations);
}

} // namespace mlir::hlslres::frontend
