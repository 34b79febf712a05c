// Imports resource declarations and the types of handles.

#include "ModuleImporter.h"

#include "Import/Memory/Address.h"
#include "Import/Read/ScalarFlags.h"

#include "llvm/Support/DXILABI.h"

namespace mlir::hlslres::importer {
namespace {

unsigned getParameter(const llvm::TargetExtType *type, unsigned index) {
  return index < type->getNumIntParameters() ? type->getIntParameter(index) : 0;
}

llvm::Error refuseHandle(const llvm::TargetExtType *type) {
  return ir::errorAt(ir::SourcePosition(),
                     "resources of type '" + ir::getHandleName(type) +
                         "' with these parameters are not supported");
}

std::optional<TextureKind> getDXILTextureKind(unsigned number) {
  using Kind = llvm::dxil::ResourceKind;
  constexpr std::pair<Kind, TextureKind> kinds[] = {
      {Kind::Texture1D, TextureKind::Texture1D},
      {Kind::Texture1DArray, TextureKind::Texture1DArray},
      {Kind::Texture2D, TextureKind::Texture2D},
      {Kind::Texture2DArray, TextureKind::Texture2DArray},
      {Kind::Texture2DMS, TextureKind::Texture2DMS},
      {Kind::Texture2DMSArray, TextureKind::Texture2DMSArray},
      {Kind::Texture3D, TextureKind::Texture3D},
      {Kind::TextureCube, TextureKind::TextureCube},
      {Kind::TextureCubeArray, TextureKind::TextureCubeArray}};
  for (auto [theirs, ours] : kinds)
    if (llvm::to_underlying(theirs) == number)
      return ours;
  return std::nullopt;
}

/// The parameters are OpTypeImage's: Dim, Depth, Arrayed, MS, Sampled, Format.
std::optional<TextureKind>
getSPIRVTextureKind(const llvm::TargetExtType *type) {
  bool isArray = getParameter(type, 2);
  switch (getParameter(type, 0)) {
  case 0:
    return isArray ? TextureKind::Texture1DArray : TextureKind::Texture1D;
  case 1:
    if (getParameter(type, 3))
      return isArray ? TextureKind::Texture2DMSArray : TextureKind::Texture2DMS;
    return isArray ? TextureKind::Texture2DArray : TextureKind::Texture2D;
  case 2:
    return TextureKind::Texture3D;
  case 3:
    return isArray ? TextureKind::TextureCubeArray : TextureKind::TextureCube;
  default:
    return std::nullopt;
  }
}

/// A SPIR-V image's type has only the scalar.
unsigned inferLanes(const ir::HandleClass &handle, unsigned scalarBytes) {
  if (unsigned declared = handle.element.getLanes())
    return declared;
  // The components of each SPIR-V Image Format, from Unknown to R64i.
  constexpr StringLiteral formatLanes =
      "044144223144221142211444122211444142221111";
  unsigned format = getParameter(handle.type, 5);
  if (format && format < formatLanes.size())
    return formatLanes[format] - '0';
  unsigned lanes = std::min<uint64_t>(handle.accessedBytes, 16) / scalarBytes;
  // No format has three components, and a store must keep those that it skips.
  if (handle.isStored && !handle.isAtomic && scalarBytes <= 4)
    lanes = std::max(lanes, 3U);
  return std::min(lanes ? lanes : 16 / scalarBytes, 4U);
}

/// Clang writes this format wherever the source has none, and so do we.
bool isElementFormat(ImageFormat format, Type element, ResourceFlags flags) {
  Type scalar = getInnermostScalar(element);
  StringRef kind = isa<FloatType>(scalar)                             ? "f"
                   : bitEnumContainsAny(flags, ResourceFlags::Signed) ? "i"
                                                                      : "ui";
  return stringifyEnum(format).ltrim("rgba") ==
         (Twine(scalar.getIntOrFloatBitWidth()) + kind).str();
}

bool has16Bits(const Shape &shape) {
  return Type(shape.type)
      .walk([](Type type) {
        return type.isIntOrFloat() && type.getIntOrFloatBitWidth() == 16
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

/// A namespace without a name adds nothing.
std::string getQualifiedName(const ir::Declaration &declaration) {
  std::string name;
  for (StringRef scope : llvm::split(declaration.scope, "::"))
    if (!scope.empty() && !scope.starts_with("("))
      name += (scope + "::").str();
  // A plain struct of push constants is named in full already.
  return declaration.handleType ? name + declaration.name : declaration.name;
}

} // namespace

llvm::Expected<HandleInfo>
ModuleImporter::convertImage(const ir::HandleClass &handle,
                             ResourceFlags flags) {
  llvm::TargetExtType *type = handle.type;
  StringRef name = ir::getHandleName(type);
  llvm::Type *texel =
      type->getNumTypeParameters() ? type->getTypeParameter(0) : nullptr;
  Type scalar =
      texel ? convertValueType(texel->getScalarType(), context) : Type();
  if (!scalar ||
      !llvm::is_contained({16U, 32U, 64U}, scalar.getIntOrFloatBitWidth()))
    return refuseHandle(type);

  bool isDXIL = name.starts_with("dx.");
  unsigned lanes = 1;
  if (auto *vector = dyn_cast<llvm::FixedVectorType>(texel))
    lanes = vector->getNumElements();
  else if (!isDXIL)
    lanes = inferLanes(handle, scalar.getIntOrFloatBitWidth() / 8);
  if (lanes > 4 || lanes * scalar.getIntOrFloatBitWidth() > 128)
    return ir::errorAt(ir::SourcePosition(),
                       "a texel has at most 4 components and 16 bytes");
  std::optional<ImageFormat> given =
      isDXIL ? std::nullopt : symbolizeImageFormat(getParameter(type, 5));
  // Before LLVM had `SignedImage`, only the format showed the sign.
  bool hasSignedFormat =
      given && !fitsFormat(scalar, ResourceFlags::None, *given);
  if (isa<IntegerType>(scalar) &&
      (isDXIL ? getParameter(type, 2)
              : name == "spirv.SignedImage" || hasSignedFormat))
    flags = flags | ResourceFlags::Signed;

  const Shape *element = shapes.getNumeric(scalar, lanes);
  ImageFormat format = ImageFormat::Inferred;
  // Only a writable image has a choice of format, and atomics need one.
  bool keepsUnknown =
      bitEnumContainsAny(flags, ResourceFlags::Writable) && !handle.isAtomic;
  if (given == ImageFormat::Unknown
          ? keepsUnknown
          : given && !isElementFormat(*given, element->type, flags))
    format = *given;
  if (!fitsFormat(scalar, flags, format))
    return ir::errorAt(ir::SourcePosition(),
                       "the format '" + stringifyEnum(format) +
                           "' holds another kind of number than the element");
  if (isDXIL ? name == "dx.TypedBuffer" : getParameter(type, 0) == 5)
    return HandleInfo{
        TypedBufferType::get(context, element->type, flags, format), element};
  // Clang's types leave out multisampling, and on the DXIL triple most arrays.
  std::optional<TextureKind> kind = symbolizeTextureKind(
      handle.className.substr(handle.className.find("Texture")));
  if (!kind)
    kind = isDXIL ? getDXILTextureKind(getParameter(type, 3))
                  : getSPIRVTextureKind(type);
  if (!kind)
    return refuseHandle(type);
  return HandleInfo{
      TextureType::get(context, *kind, element->type, flags, format), element};
}

llvm::Expected<HandleInfo>
ModuleImporter::convertHandle(const ir::HandleClass &handle,
                              const ir::Declaration *declaration) {
  if (auto known = handleInfos.find(&handle); known != handleInfos.end())
    return known->second;
  llvm::TargetExtType *type = handle.type;
  StringRef name = ir::getHandleName(type);
  char letter = ir::getRegisterLetter(type);
  ResourceFlags flags = ResourceFlags::None;
  if (letter == 'u')
    flags = flags | ResourceFlags::Writable;
  if (letter == 'u' && (handle.className.starts_with("Rasterizer") ||
                        (name.starts_with("dx.") && name != "dx.MSTexture" &&
                         getParameter(type, 1))))
    flags = flags | ResourceFlags::RasterizerOrdered;

  HandleInfo info;
  llvm::Type *contained = ir::getContainedType(type, layout);
  if (letter == 's') {
    bool compares = handle.isComparison || getParameter(type, 0) == 1;
    info.type =
        SamplerType::get(context, compares ? ResourceFlags::Comparison : flags);
  } else if (llvm::is_contained({"dx.TypedBuffer", "dx.Texture", "dx.MSTexture",
                                 "spirv.Image", "spirv.SignedImage"},
                                name)) {
    if (llvm::Error error = convertImage(handle, flags).moveInto(info))
      return error;
  } else if (!llvm::is_contained(
                 {"dx.RawBuffer", "dx.CBuffer", "spirv.VulkanBuffer"}, name)) {
    return refuseHandle(type);
  } else if (letter == 'b') {
    if (!contained && llvm::any_of(type->type_params(), ir::isLayoutType))
      return ir::errorAt(
          ir::SourcePosition(),
          "the offsets of its 'Layout' type overlap or are out of order");
    if (!isa_and_present<llvm::StructType>(contained))
      return refuseHandle(type);
    if (llvm::Error error =
            shapes
                .getConstantBuffer(contained, handle.element,
                                   declaration
                                       ? ArrayRef(declaration->members)
                                       : ArrayRef<llvm::GlobalVariable *>())
                .moveInto(info.element))
      return error;
    info.type = ConstantBufferType::get(
        context,
        info.element ? info.element->type
                     : StructType::get(context, builder.getStringAttr(""), {}),
        declaration && declaration->isPushConstant ? ResourceFlags::PushConstant
                                                   : ResourceFlags::None);
  } else if (!contained) {
    info.type = RawBufferType::get(context, flags);
  } else {
    if (llvm::Error error =
            shapes.getElement(contained, handle.element).moveInto(info.element))
      return error;
    if (!info.element)
      return ir::errorAt(ir::SourcePosition(),
                         "a buffer's element must hold data");
    info.type = StructuredBufferType::get(
        context, info.element->type,
        letter == 'u' ? flags | ResourceFlags::Counter : flags);
  }
  uses16BitTypes |= !uses16BitTypes && info.element && has16Bits(*info.element);
  return handleInfos[&handle] = info;
}

FailureOr<HandleInfo> ModuleImporter::getHandleInfo(const llvm::Value *handle,
                                                    Location location) {
  auto info = convertHandle(
      handleClasses.get(handle, 0,
                        cast<llvm::TargetExtType>(handle->getType())),
      nullptr);
  if (!info)
    return report(info.takeError(), location);
  return *info;
}

LogicalResult
ModuleImporter::importResource(const ir::Declaration &declaration) {
  Location location = getLocation(declaration.position, output.getLoc());
  HandleInfo info;
  llvm::Error error =
      declaration.handleType
          ? convertHandle(handleClasses.get(declaration), &declaration)
                .moveInto(info)
          : shapes.getElement(declaration.global->getValueType(), {})
                .moveInto(info.element);
  if (error)
    return emitError(location) << "resource '" << declaration.name
                               << "': " << llvm::toString(std::move(error));
  if (!declaration.handleType) {
    if (!info.element || info.element->kind != Shape::Struct)
      return emitError(location) << "the push constants '" << declaration.name
                                 << "' must be a struct that holds data";
    uses16BitTypes |= has16Bits(*info.element);
    info.type = ConstantBufferType::get(context, info.element->type,
                                        ResourceFlags::PushConstant);
  }

  auto resource =
      ResourceOp::create(builder, location, claimName(declaration.name),
                         info.type, declaration.range);
  resources[&declaration] = resource;
  if (Type element = info.type.getElementType();
      element && declaration.handleType) {
    ScalarFlags flags =
        findScalarFlags(element, handleClasses.get(declaration).element);
    // An image's type has the sign already.
    if (!isa<StructuredBufferType>(info.type))
      flags = flags & ScalarFlags::Bool;
    if (flags != ScalarFlags::None)
      resource.setScalar(flags);
  }
  std::string name = getQualifiedName(declaration);
  if (resource.getSymName() != name)
    resource.setSourceName(name);
  auto convert = [&](ir::WrittenBinding binding) {
    return binding ? BindingAttr::get(context, binding.number, binding.space)
                   : nullptr;
  };
  resource.setOrder(declaration.order);
  if (declaration.isHeap)
    resource.setRole(ResourceRole::Heap);
  resource.setSourceRegisterAttr(convert(declaration.registers));
  if (info.type.has(ResourceFlags::Counter)) {
    resource.setCounterOrder(declaration.counterOrder);
    resource.setCounterMention(declaration.counterMention);
    resource.setVkCounterBindingAttr(convert({declaration.vulkanCounter, {}}));
    if (declaration.className == "AppendStructuredBuffer")
      resource.setRole(ResourceRole::Append);
    else if (declaration.className == "ConsumeStructuredBuffer")
      resource.setRole(ResourceRole::Consume);
  }

  if (!declaration.handleType)
    globals[declaration.global] = {resource, info.element};
  // A member without data has no field.
  unsigned field = 0, member = 0;
  auto *record = declaration.members.empty() || !info.element
                     ? nullptr
                     : cast<llvm::StructType>(ir::getContainedType(
                           declaration.handleType, layout));
  for (unsigned index = 0; record && index < record->getNumElements() &&
                           field < info.element->fields.size();
       ++index) {
    if (ir::isPadding(record->getElementType(index)))
      continue;
    llvm::GlobalVariable *global = declaration.members[member++];
    const Shape::Field &place = info.element->fields[field];
    if (layout.getTypeAllocSize(record->getElementType(index)) == 0 ||
        uint64_t(place.offset) !=
            layout.getStructLayout(record)->getElementOffset(index))
      continue;
    if (global)
      globals[global] = {resource, place.shape, field};
    ++field;
  }
  return success();
}

} // namespace mlir::hlslres::importer
