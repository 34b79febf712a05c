// Declares the resources, used or not, and makes their handles.

#include "Frontend/Lower/Lowering.h"

#include "Frontend/Builtins/Objects.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::hlslres::frontend {

static bool canHaveFormat(ResourceType image, ImageFormat format) {
  Type element = image.getElementType(), scalar = getInnermostScalar(element);
  // Doubles and vectors of 64 bits are stored as words, which no format of
  // their own kind describes.
  bool isSplit = scalar.getIntOrFloatBitWidth() == 64 && !element.isInteger();
  return format == ImageFormat::Unknown ||
         (!isSplit && fitsFormat(scalar, image.getFlags(), format));
}

/// What the resources of one global share.
struct Lowering::ResourceWalk {
  const Variable &global;
  /// The field that is being declared, or the global.
  const Variable *owner;
  /// The members of a struct count up from its registers and its binding.
  SmallVector<WrittenRegister> registers;
  uint32_t numDeclared = 0;
  uint32_t &nextOrder;
  std::optional<uint32_t> counterMention;
};

bool Lowering::isPushConstant(const Variable &variable) const {
  return variable.findAttribute("vk::push_constant") && !variable.owner &&
         (!options.bindsAsDXC || source.isForVulkan());
}

static BindingAttr takeRegister(MLIRContext *context,
                                MutableArrayRef<WrittenRegister> written,
                                char letter, uint32_t count) {
  std::optional<uint32_t> number, space;
  for (WrittenRegister &own : written) {
    if (own.letter == letter && !number) {
      number = std::exchange(*own.number, *own.number + count);
      space = own.space ? own.space : space;
    } else if (!own.letter && !space) {
      space = own.space;
    }
  }
  return number || space ? BindingAttr::get(context, number, space) : nullptr;
}

/// What the type of a resource's handle does not say of its elements.
static std::optional<ScalarFlags> getElementFlags(TypePtr resource) {
  if (!resource->element)
    return std::nullopt;
  ScalarFlags flags = MemoryTypes::getScalarFlags(resource->element);
  // An image's type has the sign already.
  if (resource->object->family != ObjectClass::StructuredBuffer)
    flags = flags & (ScalarFlags::Bool | ScalarFlags::Min16);
  return flags == ScalarFlags::None ? std::nullopt : std::optional(flags);
}

ResourceOp Lowering::declareResource(TypePtr type, const std::string &name,
                                     uint64_t count, ResourceWalk &walk) {
  MLIRContext *context = b.getContext();
  const Variable &global = walk.global;
  const ObjectClass &object = *type->object;
  bool isPushed =
      isPushConstant(global) && object.family == ObjectClass::ConstantBuffer;
  ResourceFlags flags =
      isPushed ? ResourceFlags::PushConstant : ResourceFlags::None;
  if (const SourceAttribute *record =
          global.findAttribute("vk::shader_record_ext")) {
    if (object.name != "ConstantBuffer" || count != 1 || isPushed)
      error(record->at, "a shader record is one constant buffer");
    else
      flags = ResourceFlags::ShaderRecord;
  }
  ImageFormat format = ImageFormat::Inferred;
  bool isUnfit = false;
  const SourceAttribute *written =
      walk.owner->findAttribute("vk::image_format");
  if (written && source.isForVulkan()) {
    std::optional<ImageFormat> known = symbolizeImageFormat(written->text);
    ResourceType plain = memory.getHandle(type);
    if (!known || known == ImageFormat::Inferred)
      error(written->at, "'" + written->text + "' is no image format");
    else if (!isa<TextureType, TypedBufferType>(plain))
      error(written->at,
            "'" + name + "' must be an image to have a 'vk::image_format'");
    else if (!(isUnfit = !canHaveFormat(plain, *known)))
      format = *known;
  }
  if (++numResources > limits::resources)
    error(global.at,
          "there are more than " + Twine(limits::resources) + " resources");
  if (!llvm::isUInt<32>(count))
    error(global.at, "'" + name + "' has too many elements");

  OpBuilder builder = getDeclarationBuilder();
  auto resource = ResourceOp::create(
      builder, source.getLocation(global.at),
      claimName(name.substr(name.rfind(':') + 1)),
      memory.getHandle(type, /*isDeclared=*/true, format, flags), count);
  if (resource.getSymName() != name)
    resource.setSourceName(name);
  if (isUnfit)
    unfitFormats[resource] = written;
  resource.setRole(object.role);
  resource.setScalar(getElementFlags(type));
  if (object.family == ObjectClass::SubpassInput) {
    const SourceAttribute *index =
        walk.owner->findAttribute("vk::input_attachment_index");
    if (index)
      resource.setAttachment(index->numbers[0]);
  }
  SmallVector<Attribute> decorations;
  addDecorations(global, decorations);
  if (!decorations.empty())
    resource->setDiscardableAttr(HLSLResDialect::decorationsAttrName,
                                 b.getArrayAttr(decorations));

  resource.setSourceRegisterAttr(
      takeRegister(context, walk.registers, object.getRegisterLetter(), count));
  if (const SourceAttribute *binding = global.findAttribute("vk::binding");
      binding && flags == ResourceFlags::None)
    resource.setVkBindingAttr(
        BindingAttr::get(context, binding->numbers[0] + walk.numDeclared,
                         binding->numbers.size() > 1
                             ? std::optional<uint32_t>(binding->numbers[1])
                             : std::nullopt));
  ++walk.numDeclared;
  if (name != "$Globals" && !(isPushed && global.type->record))
    resource.setOrder(walk.nextOrder++);
  if (object.has(ResourceFlags::Counter)) {
    resource.setCounterOrder(walk.nextOrder++);
    resource.setCounterMention(walk.counterMention);
    if (const SourceAttribute *binding =
            global.findAttribute("vk::counter_binding"))
      resource.setVkCounterBindingAttr(
          BindingAttr::get(context, binding->numbers[0], std::nullopt));
  }
  return resource;
}

void Lowering::declareResources(ResourceTree &tree, TypePtr type,
                                const std::string &name, ResourceWalk &walk) {
  auto level = nest(walk.global.at);
  if (type->is(SourceType::Array)) {
    tree.isSplit = type->getInnermost()->record ||
                   (options.bindsAsDXC && !type->isUnbounded() &&
                    (walk.owner != &walk.global ||
                     (walk.global.block && !source.isForVulkan())));
    if (tree.isSplit && type->isUnbounded())
      error(walk.global.at, "an array of structs with resources needs a size");
    for (uint32_t index = 0; tree.isSplit && index < type->size && !hasFailed;
         ++index)
      declareResources(tree, type->element, name + "." + std::to_string(index),
                       walk);
    if (tree.isSplit)
      return;
  }
  // 0 if it is unbounded.
  uint64_t count = 1;
  TypePtr declared = type;
  for (; type->is(SourceType::Array); type = type->element)
    count = llvm::SaturatingMultiply<uint64_t>(count, type->size);
  if (hasFailed)
    return;
  if (const ObjectClass *object = type->object) {
    if (object->family > ObjectClass::Sampler)
      return;
    ResourceTree::Declared &own = tree.declarations.emplace_back();
    own.resource = declareResource(type, name, count, walk);
    declarations.describe(own.resource, declared);
    resourceOrder.declare(own.resource, walk.global,
                          /*isMember=*/walk.owner != &walk.global);
    if (object->hasSampler) {
      OpBuilder builder = getDeclarationBuilder();
      own.sampler = ResourceOp::create(
          builder, own.resource.getLoc(), claimName(name + ".sampler"),
          SamplerType::get(b.getContext(), ResourceFlags::None), count);
      own.sampler.setRole(ResourceRole::Combined);
    }
    type = type->element;
    // The resources in a `cbuffer` block are globals of their own.
    if (!type || !type->record || type->record->buffer)
      return;
  }
  if (!type->holdsObjects)
    return;
  tree.fields.resize(type->record->fields.size());
  for (auto [field, own] : llvm::zip_equal(type->record->fields, tree.fields)) {
    llvm::SaveAndRestore<const Variable *> inField(walk.owner, field);
    if (field->type->holdsObjects)
      declareResources(
          own, field->type,
          field->isBase ? name : name + "." + field->getName().str(), walk);
  }
}

/// As DXC: the initializers, the entry point, then the other functions in the
/// order of their first calls.
static DenseMap<const Variable *, uint32_t>
rankCounterMentions(const Program &program) {
  llvm::SetVector<const Function *> functions;
  for (const Variable *global : program.globals)
    if (global->initializer)
      functions.insert(global->initializer);
  for (const Root &root : program.roots) {
    functions.insert(root.function);
    if (root.patchFunction)
      functions.insert(root.patchFunction);
  }
  DenseMap<const Variable *, uint32_t> ranks;
  for (size_t next = 0; next < functions.size(); ++next) {
    for (const Variable *buffer : functions[next]->counterMentions)
      if (buffer->storage == Variable::Uniform)
        ranks.try_emplace(buffer, ranks.size());
    functions.insert_range(llvm::make_first_range(functions[next]->calls));
  }
  return ranks;
}

void Lowering::declareResources(const Program &checked) {
  DenseMap<const Variable *, uint32_t> mentions = rankCounterMentions(checked);
  uint32_t nextOrder = 0;
  ResourceOp looseGlobals;
  for (const Variable *global : checked.globals) {
    TypePtr type = global->type;
    if (type->record && isPushConstant(*global))
      type = types.getObject(findObjectClass("ConstantBuffer"), type);
    if (global->storage != Variable::Uniform || !type->holdsObjects)
      continue;
    ResourceWalk walk{
        *global, global,    SmallVector<WrittenRegister>(global->registers),
        0,       nextOrder, {}};
    if (mentions.contains(global))
      walk.counterMention = mentions.lookup(global);
    ResourceTree &tree = *(resourceTrees[global] = &treeStorage.emplace_back());
    declareResources(tree, type, global->fullName.str(), walk);
    if (global->fullName == "$Globals" && !hasFailed)
      looseGlobals = tree.declarations.front().resource;
  }
  if (looseGlobals)
    looseGlobals.setOrder(nextOrder);
}

Value Lowering::makeHandle(ResourceOp declaration, Value index) {
  if (const SourceAttribute *format = unfitFormats.lookup(declaration))
    error(format->at, "the format '" + format->text +
                          "' holds another kind of number than the element");
  resourceOrder.use(declaration, frame.number, isPassingResources);
  if (!declaration.isArray())
    index = {};
  BindingAttr written = declaration.getSourceRegisterAttr();
  if (written && written.getNumber())
    return HandleFromBindingOp::create(b, declaration, index);
  return HandleFromImplicitBindingOp::create(b, declaration, index);
}

RValue Lowering::loadResource(const Place &place) {
  ArrayRef<ResourceTree::Declared> all = place.resources->declarations;
  if (all.empty()) {
    error(position, "'" + place.type->object->name +
                        "' is not supported as a global that is not 'static'");
    return makePoison(place.type);
  }
  auto makeHandles = [&](ResourceTree::Declared own) {
    RValue result{place.type, {makeHandle(own.resource, place.resourceIndex)}};
    if (own.sampler)
      result.parts.push_back(makeHandle(own.sampler, place.resourceIndex));
    return result;
  };
  if (APInt known;
      all.size() == 1 || matchPattern(place.splitIndex, m_ConstantInt(&known)))
    return makeHandles(
        all[all.size() == 1 ? 0 : known.getLimitedValue(all.size() - 1)]);
  RValue chosen = generalize(makeHandles(all.front()));
  for (uint32_t index = 1; index < all.size() && !hasFailed; ++index) {
    auto level = nest(position);
    Value isThis =
        b.compare(MathBuilder::Integers::eq, place.splitIndex, b.word(index));
    chosen = b.choose({types.get(Scalar::Bool), {isThis}},
                      generalize(makeHandles(all[index])), chosen);
  }
  return chosen;
}

RValue Lowering::lowerHeapElement(const Expr &expr) {
  Value index = lowerValue(*expr.operands[0]).get();
  locate(expr.at);
  const ObjectClass &object = *expr.type->object;
  if (object.family > ObjectClass::Sampler || object.hasSampler ||
      object.family == ObjectClass::SubpassInput) {
    error(expr.at,
          object.family == ObjectClass::HeapElement
              ? "an element of a descriptor heap needs a type"
              : "'" + object.name + "' is not supported in a descriptor heap");
    return makePoison(expr.type);
  }
  ResourceType type = memory.getHandle(expr.type, /*isDeclared=*/true);
  ResourceOp &view = heapViews[type];
  if (!view) {
    StringRef name = isa<SamplerType>(type) ? "SamplerDescriptorHeap"
                                            : "ResourceDescriptorHeap";
    OpBuilder builder = getDeclarationBuilder();
    view = ResourceOp::create(builder, b.getLoc(), claimName(name), type,
                              ResourceOp::unbounded);
    view.setRole(ResourceRole::Heap);
    view.setScalar(getElementFlags(expr.type));
  } else if (view.getScalar() != getElementFlags(expr.type)) {
    // It serves both `int` and `uint`, say.
    view.setScalar(std::nullopt);
  }
  return {expr.type, {makeHandle(view, index)}};
}

RValue Lowering::generalize(RValue value) {
  if (!value.type->object ||
      value.type->object->family > ObjectClass::Sampler || hasFailed)
    return value;
  Type plain = memory.getHandle(value.type);
  if (value.get().getType() == plain)
    return value;
  // What has been in a variable has the plain type, so this one is direct.
  Operation *view = b.clone(*value.get().getDefiningOp());
  value.parts[0] = view->getResult(0);
  value.parts[0].setType(plain);
  return value;
}

Place Lowering::getUniform(const Variable &variable) {
  // The declaration of a resource has its decorations.
  SmallVector<Attribute> taken;
  applyVulkanAttributes(variable, variable.owner ? nullptr : &taken);
  Place place{Place::Memory, variable.type};
  place.flavor = Flavor::Constants;
  place.isFixed = true;
  place.resources = resourceTrees.lookup(&variable);
  if (variable.owner) {
    const Variable *buffer = variable.owner->buffer;
    applyVulkanAttributes(*buffer, &taken);
    place.root = makeHandle(
        resourceTrees.lookup(buffer)->declarations.front().resource, {});
    place.path.push_back(
        b.getIndexAttr(memory.getMember(variable, Flavor::Constants)));
  } else if (variable.type->record && isPushConstant(variable)) {
    place.root = makeHandle(place.resources->declarations.front().resource, {});
  }
  return place;
}

} // namespace mlir::hlslres::frontend
