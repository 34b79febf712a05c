// Lowers the attributes by which a shader spells out SPIR-V.

#include "Lowering.h"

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
      {7, MemorySpace::Local}};
  for (auto [number, space] : spaces)
    if (number == storageClass)
      return space;
  return std::nullopt;
}

/// An instruction's parameter has the storage class of its argument.
static bool isStoredAsWritten(const Entity &entity, int64_t storageClass) {
  const auto *variable = dyn_cast<Variable>(&entity);
  std::optional<MemorySpace> space = findSpace(storageClass);
  return variable &&
         (variable->findAttribute("vk::ext_reference") ||
          (space && variable->storage == (space == MemorySpace::Local
                                              ? Variable::Local
                                              : Variable::Static)));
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
  // It only allows less precision, so it can be left out.
  constexpr int64_t relaxedPrecision = 0;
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
    else if (name.starts_with("vk::ext_decorate") && !decorations &&
             attribute.numbers[0] != relaxedPrecision)
      error(attribute.at,
            "'" + name +
                "' is supported only on a resource, an input or output, and "
                "a static variable with a storage class");
    else if (name == "vk::ext_storage_class" &&
             !isStoredAsWritten(entity, attribute.numbers[0]))
      error(attribute.at,
            "'vk::ext_storage_class' is supported only on a static variable, "
            "with Input, Output, Workgroup or Private");
  }
  if (decorations)
    addDecorations(entity, *decorations);
}

std::optional<Place> Lowering::getInlineVariable(const Variable &variable) {
  constexpr int32_t builtInDecoration = 11, flatDecoration = 14;
  std::optional<MemorySpace> space;
  SmallVector<Attribute> decorations;
  for (const SourceAttribute &attribute : variable.attributes) {
    if (attribute.name == "vk::ext_storage_class") {
      space = findSpace(attribute.numbers[0]);
    } else if (llvm::is_contained(
                   {"vk::ext_builtin_input", "vk::ext_builtin_output"},
                   attribute.name)) {
      space = attribute.name.ends_with("input") ? MemorySpace::Input
                                                : MemorySpace::Output;
      decorations.push_back(b.getDenseI32ArrayAttr(
          {builtInDecoration, int32_t(attribute.numbers[0])}));
    }
  }
  if (space.value_or(MemorySpace::Local) == MemorySpace::Local ||
      !source.isForVulkan())
    return std::nullopt;

  bool isInput = space == MemorySpace::Input;
  TypePtr type = variable.type, inner = type->getInnermost();
  applyVulkanAttributes(variable, &decorations);
  if (!memory.get(type, Flavor::Variable) ||
      (type->holdsObjects && !isA(inner, ObjectClass::InlineType)) ||
      variable.value || (isInput && variable.isModified))
    error(variable.at, "a built-in, or a variable with a storage class, holds "
                       "no resource, has no initializer, and is "
                       "not written if it is an input");
  if (hasFailed)
    return Place{Place::Memory, type};
  GlobalOp &global = statics.written[&variable];
  if (!global) {
    DenseI32ArrayAttr flat = b.getDenseI32ArrayAttr(flatDecoration);
    if (isInput && root->stage == Stage::Pixel && inner->isNumeric() &&
        isInteger(inner->scalar) && !llvm::is_contained(decorations, flat))
      decorations.push_back(flat);
    global = makeGlobal(variable.fullName, variable.at, type, *space, {});
    if (type->is(SourceType::Number))
      global.setType(b.getLanesType(type->scalar));
    // The pipeline may see it.
    global.setPublic();
    global->setDiscardableAttr(HLSLResDialect::decorationsAttrName,
                               b.getArrayAttr(decorations));
  }
  return Place{Place::Memory, type, {}, AddressOfOp::create(b, global)};
}

/// Null after an error.
Value Lowering::getPointer(Place place) {
  if (place.kind == Place::Memory && place.cells.size() == 1)
    place.path = getCellPath(place, place.cells.pop_back_val());
  if (place.kind == Place::Memory && place.root && place.cells.empty() &&
      !place.bitField && !views.contains(place.root)) {
    if (place.isInVariable())
      return getReference(place);
    auto buffer = dyn_cast<StructuredBufferType>(place.root.getType());
    if (buffer && !place.type->isAggregate() &&
        !place.type->is(SourceType::Matrix))
      return SPIRVPointerOp::create(
          b,
          RefType::get(b.getContext(), memory.get(place.type, place.flavor),
                       buffer.has(ResourceFlags::Addressed)
                           ? MemorySpace::Addressed
                           : MemorySpace::Buffer),
          place.root, place.path);
  }
  error(position, "'vk::ext_reference' needs a variable or a part of one, or a "
                  "scalar or vector in a structured buffer");
  return {};
}

Place Lowering::lowerInstruction(const Expr &expr,
                                 const SourceAttribute &instruction) {
  const Function &callee = *expr.function;
  applyVulkanAttributes(callee);
  auto isValue = [](TypePtr type) {
    return !type->isAggregate() && !type->is(SourceType::Matrix);
  };
  SmallVector<Attribute> layout;
  SmallVector<Value> values;
  for (auto [parameter, argument] :
       llvm::zip_equal(callee.parameters,
                       expr.operands.take_back(callee.parameters.size()))) {
    applyVulkanAttributes(*parameter);
    if (parameter->findAttribute("vk::ext_literal")) {
      if (!argument->isConstant() || getBits(argument->type->scalar) > 32)
        error(argument->at,
              "a literal of SPIR-V must be a constant of 32 bits");
      for (Constant lane : argument->constants)
        layout.push_back(b.getI32IntegerAttr(
            isFloat(argument->type->scalar)
                ? llvm::bit_cast<int32_t>(float(lane.getReal()))
                : int32_t(lane.bits)));
      continue;
    }
    Place place = lowerPlace(*argument);
    if (parameter->findAttribute("vk::ext_reference")) {
      locate(position = argument->at);
      values.push_back(getPointer(place));
    } else if (isValue(place.type) && !parameter->has(Specifiers::Out)) {
      llvm::append_range(values, load(place).parts);
    } else {
      error(argument->at, "an instruction takes '" + place.type->str() +
                              "' only as a 'vk::ext_reference'");
    }
    layout.resize(layout.size() + values.size() -
                      llvm::count_if(layout, llvm::IsaPred<UnitAttr>),
                  b.getUnitAttr());
  }
  SmallVector<Type, 4> results = getValueTypes(expr.type);
  if (!isValue(expr.type) ||
      (expr.type->object && !isA(expr.type, ObjectClass::InlineType)))
    error(expr.at, "an instruction cannot give '" + expr.type->str() + "'");
  if (hasFailed)
    return lowerPlace(expr);
  locate(position = expr.at);
  auto op = SPIRVInstructionOp::create(
      b, results.empty() ? Type() : results.front(), instruction.numbers[0],
      instruction.text.empty() ? nullptr : b.getStringAttr(instruction.text),
      b.getArrayAttr(layout), values);
  // It may work across lanes.
  waves.push_back(op);
  return Place::of({expr.type, op->getResults()});
}

} // namespace mlir::hlslres::frontend
