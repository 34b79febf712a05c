#include "Types.h"

#include "BlockNames.h"
#include "Conversion/HLSLResToSPIRV/Emitter.h"
#include "HLSLRes/Dialect/SPIRVExt/Ops.h"

namespace mlir::hlslres::spirv_lowering {

using spirv::StorageClass;

/// SPIR-V's limit for nested structs and for the indices of an access chain.
static constexpr unsigned maxTypeDepth = 255;

static bool isScalar(Type type) {
  if (auto integer = dyn_cast<IntegerType>(type))
    return llvm::is_contained({1u, 8u, 16u, 32u, 64u}, integer.getWidth());
  return type.isF16() || type.isF32() || type.isF64();
}

Type convertValueType(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  if (!vector)
    return isScalar(type) ? type : Type();
  if (vector.getRank() != 1 || vector.isScalable() ||
      vector.getNumElements() > 4 || !isScalar(vector.getElementType()))
    return {};
  return getVectorOf(vector.getElementType(), vector.getNumElements());
}

bool canStoreHandle(Type handle) {
  return isa<StructuredBufferType, RawBufferType>(handle);
}

Type getTexelType(Type element) {
  Builder builder(element.getContext());
  Type scalar = getElementTypeOrSelf(element);
  unsigned lanes = getNumLanes(element);
  if (scalar.isInteger(64) && lanes == 1)
    return scalar;
  if (getScalarWidth(scalar) == 64)
    return getVectorOf(builder.getI32Type(), 2 * lanes);
  if (isa<FloatType>(scalar))
    return getVectorOf(builder.getF32Type(), lanes);
  return getVectorOf(builder.getI32Type(), lanes);
}

Layout &TypeLowering::getLayout(ResourceType buffer) {
  LayoutRules rules = getLayoutRules(buffer, options.layout);
  return layouts.try_emplace(rules, rules).first->second;
}

bool TypeLowering::isStepDropped(Type type, Layout *layout) const {
  if (getNumParts(type) != 1)
    return false;
  auto matrix = dyn_cast<MatrixType>(type);
  return isa<VectorType>(type) ||
         (matrix && layout && layout->isLaidOutAsVector(matrix));
}

static std::string toIdentifier(StringRef name) {
  std::string identifier = name.str();
  for (char &c : identifier)
    if (!llvm::isAlnum(c) && c != '.')
      c = '_';
  if (identifier.empty() || !llvm::isAlpha(identifier.front()) ||
      name.starts_with("spirv_ext."))
    identifier.insert(0, "_");
  return identifier;
}

// An identifier belongs to the context, where an earlier module may have given
// it another body. So the names for the binary are kept apart from it.
Type TypeLowering::getNamedStruct(ArrayRef<Attribute> names,
                                  ArrayRef<Type> members,
                                  ArrayRef<uint32_t> offsets, bool isBlock,
                                  bool isReadOnly) {
  Builder builder(names.front().getContext());
  SmallVector<spirv::StructType::MemberDecorationInfo, 1> memberDecorations;
  if (isReadOnly)
    memberDecorations.emplace_back(0, spirv::Decoration::NonWritable,
                                   builder.getUnitAttr());
  SmallVector<spirv::StructType::StructDecorationInfo, 1> decorations;
  if (isBlock)
    decorations.emplace_back(spirv::Decoration::Block, builder.getUnitAttr());

  std::string stem = toIdentifier(cast<StringAttr>(names.front()));
  while (true) {
    unsigned suffix = suffixes[stem]++;
    std::string identifier = suffix ? stem + "$" + llvm::utostr(suffix) : stem;
    auto type =
        spirv::StructType::getIdentified(builder.getContext(), identifier);
    if (failed(
            type.trySetBody(members, offsets, memberDecorations, decorations)))
      continue;
    structNames.emplace_back(identifier, builder.getArrayAttr(names));
    return type;
  }
}

StringAttr TypeLowering::nameBlock(ResourceType type) const {
  return StringAttr::get(type.getContext(),
                         getBlockName(type, declarations.lookup(type)));
}

Type TypeLowering::convertStruct(StructType type, Layout *layout,
                                 unsigned depth, StringAttr blockName) {
  bool isBlock = blockName != nullptr;
  SmallVector<Attribute> names{isBlock ? blockName : type.getName()};
  SmallVector<Type> members;
  for (const Member &member : type.getMembers()) {
    names.push_back(member.name);
    members.push_back(convertMemory(member.type, layout, depth + 1));
    if (!members.back())
      return {};
  }
  SmallVector<uint32_t> offsets;
  if (layout)
    llvm::append_range(offsets, layout->get(type).offsets);
  return getNamedStruct(names, members, offsets, isBlock);
}

Type TypeLowering::convertArray(Type type, Layout *layout, unsigned depth) {
  Type element = convertMemory(getPartType(type), layout, depth + 1);
  if (!element || isStepDropped(type, layout))
    return element;
  auto matrix = dyn_cast<MatrixType>(type);
  if (matrix && layout && layout->isLaidOutAsVector(matrix))
    return VectorType::get(getNumParts(type), element);
  return spirv::ArrayType::get(element, getNumParts(type),
                               layout ? layout->get(type).stride : 0);
}

Type TypeLowering::convertMemory(Type type, Layout *layout, unsigned depth) {
  if (auto handle = dyn_cast<ResourceType>(type)) {
    if (canStoreHandle(handle))
      return convertHandle(handle);
    // Nothing reads or writes this place.
    return IntegerType::get(type.getContext(), 32);
  }
  if (Type value = convertValueType(type))
    return value;
  if (depth >= maxTypeDepth)
    return {};
  if (auto written = dyn_cast<SPIRVType>(type))
    return convertInline(written, depth);
  if (auto known = memoryTypes.find({type, layout}); known != memoryTypes.end())
    return known->second;

  Type converted;
  if (auto structType = dyn_cast<StructType>(type))
    converted = convertStruct(structType, layout, depth);
  else if (getNumParts(type))
    converted = convertArray(type, layout, depth);
  return memoryTypes[{type, layout}] = converted;
}

Type TypeLowering::convertInline(SPIRVType type, unsigned depth) {
  if (Type known = memoryTypes.lookup({type, nullptr}))
    return known;
  Builder builder(type.getContext());
  SmallVector<Attribute> declaration{
      builder.getI32IntegerAttr(type.getOpcode())};
  for (Attribute operand : type.getOperands()) {
    if (auto part = dyn_cast<TypeAttr>(operand)) {
      auto handle = dyn_cast<ResourceType>(part.getValue());
      Type converted = handle
                           ? convertHandle(handle)
                           : convertMemory(part.getValue(), nullptr, depth + 1);
      if (!converted)
        return {};
      operand = TypeAttr::get(
          handle ? cast<spirv::PointerType>(converted).getPointeeType()
                 : converted);
    }
    declaration.push_back(operand);
  }
  std::string identifier = "spirv_ext.type." + llvm::utostr(inlineTypes.size());
  inlineTypes.emplace_back(identifier, builder.getArrayAttr(declaration));
  return memoryTypes[{type, nullptr}] =
             spirv::StructType::getEmpty(builder.getContext(), identifier);
}

spirv::PointerType TypeLowering::convertReference(RefType type) {
  // In the order of MemorySpace.
  constexpr StorageClass classes[] = {StorageClass::Function,
                                      StorageClass::Private,
                                      StorageClass::Workgroup,
                                      StorageClass::IncomingRayPayloadKHR,
                                      StorageClass::IncomingCallableDataKHR,
                                      StorageClass::HitAttributeKHR,
                                      StorageClass::TaskPayloadWorkgroupEXT,
                                      StorageClass::Input,
                                      StorageClass::Output,
                                      StorageClass::StorageBuffer,
                                      StorageClass::PhysicalStorageBuffer,
                                      StorageClass::RayPayloadKHR,
                                      StorageClass::CallableDataKHR};
  Type pointee = convertMemory(type.getPointeeType(), nullptr, 0);
  return pointee ? spirv::PointerType::get(pointee,
                                           classes[unsigned(type.getSpace())])
                 : nullptr;
}

Type TypeLowering::convertStorageBlock(ResourceType type) {
  Builder builder(type.getContext());
  bool isWritable = type.has(ResourceFlags::Writable);
  Type element = builder.getI32Type();
  uint64_t stride = 4;
  if (Type source = type.getElementType()) {
    Layout &layout = getLayout(type);
    element = convertMemory(source, &layout, 2);
    stride = layout.getArrayStride(source);
  }
  if (!element)
    return {};
  return getNamedStruct({nameBlock(type)},
                        spirv::RuntimeArrayType::get(element, stride), {0},
                        /*isBlock=*/true, /*isReadOnly=*/!isWritable);
}

spirv::PointerType TypeLowering::getCounter(MLIRContext *context) {
  if (counter)
    return counter;
  Builder builder(context);
  Type block = getNamedStruct({builder.getStringAttr("type.ACSBuffer.counter"),
                               builder.getStringAttr("counter")},
                              {builder.getI32Type()}, {0}, /*isBlock=*/true);
  return counter = spirv::PointerType::get(block, StorageClass::StorageBuffer);
}

// Unless one is written, as DXC guesses, except that a normalized element says
// nothing about its size.
spirv::ImageFormat TypeLowering::guessFormat(ResourceType type) const {
  using spirv::ImageFormat;
  if (hlslres::ImageFormat written = getImageFormat(type);
      written != hlslres::ImageFormat::Inferred)
    return ImageFormat(written);
  if (!type.has(ResourceFlags::Writable) ||
      type.has(ResourceFlags::Unorm | ResourceFlags::Snorm) ||
      (options.unknownImageFormat && !atomicHandles.contains(type)))
    return ImageFormat::Unknown;
  Type texel = getTexelType(type.getElementType());
  bool isSigned = type.has(ResourceFlags::Signed);
  if (texel.isInteger(64))
    return isSigned ? ImageFormat::R64i : ImageFormat::R64ui;
  if (getNumLanes(texel) == 3)
    return ImageFormat::Unknown;

  // By width, then by scalar, then for 1, 2 and 4 components.
  static constexpr ImageFormat formats[2][3][3] = {
      {{ImageFormat::R32f, ImageFormat::Rg32f, ImageFormat::Rgba32f},
       {ImageFormat::R32i, ImageFormat::Rg32i, ImageFormat::Rgba32i},
       {ImageFormat::R32ui, ImageFormat::Rg32ui, ImageFormat::Rgba32ui}},
      {{ImageFormat::R16f, ImageFormat::Rg16f, ImageFormat::Rgba16f},
       {ImageFormat::R16i, ImageFormat::Rg16i, ImageFormat::Rgba16i},
       {ImageFormat::R16ui, ImageFormat::Rg16ui, ImageFormat::Rgba16ui}}};
  unsigned scalar = getElementTypeOrSelf(texel).isF32() ? 0 : isSigned ? 1 : 2;
  return formats[getScalarWidth(type.getElementType()) == 16][scalar]
                [getNumLanes(texel) / 2];
}

static spirv::Dim getDim(TextureType texture) {
  if (!texture)
    return spirv::Dim::Buffer;
  if (texture.isCube())
    return spirv::Dim::Cube;
  unsigned dimensions = texture.getNumDimensions();
  return dimensions == 1   ? spirv::Dim::Dim1D
         : dimensions == 2 ? spirv::Dim::Dim2D
                           : spirv::Dim::Dim3D;
}

Type TypeLowering::convertImage(ResourceType type) {
  if (!convertValueType(type.getElementType()))
    return {};
  Type scalar = getElementTypeOrSelf(getTexelType(type.getElementType()));
  if (type.has(ResourceFlags::Signed))
    scalar = IntegerType::get(type.getContext(), getScalarWidth(scalar),
                              IntegerType::Signed);
  if (auto input = dyn_cast<SubpassInputType>(type))
    return spirv::ImageType::get(
        scalar, spirv::Dim::SubpassData, spirv::ImageDepthInfo::DepthUnknown,
        spirv::ImageArrayedInfo::NonArrayed,
        spirv::ImageSamplingInfo(input.getKind() == TextureKind::Texture2DMS),
        spirv::ImageSamplerUseInfo::NoSampler, spirv::ImageFormat::Unknown);
  auto texture = dyn_cast<TextureType>(type);
  return spirv::ImageType::get(
      scalar, getDim(texture), spirv::ImageDepthInfo::DepthUnknown,
      texture && texture.isArray() ? spirv::ImageArrayedInfo::Arrayed
                                   : spirv::ImageArrayedInfo::NonArrayed,
      texture && texture.isMultisampled()
          ? spirv::ImageSamplingInfo::MultiSampled
          : spirv::ImageSamplingInfo::SingleSampled,
      type.has(ResourceFlags::Writable)
          ? spirv::ImageSamplerUseInfo::NoSampler
          : spirv::ImageSamplerUseInfo::NeedSampler,
      guessFormat(type));
}

spirv::PointerType TypeLowering::convertHandle(ResourceType type) {
  if (auto known = handleTypes.find(type); known != handleTypes.end())
    return known->second;

  Type pointee;
  StorageClass storage = StorageClass::UniformConstant;
  if (isa<SamplerType, AccelerationStructureType>(type)) {
    pointee = spirv_ext::getOpaqueType(
        type.getContext(), isa<SamplerType>(type)
                               ? spirv_ext::OpaqueKind::Sampler
                               : spirv_ext::OpaqueKind::AccelerationStructure);
  } else if (isa<TextureType, TypedBufferType, SubpassInputType>(type)) {
    pointee = convertImage(type);
  } else if (isa<StructuredBufferType, RawBufferType>(type)) {
    pointee = convertStorageBlock(type);
    storage = type.has(ResourceFlags::Addressed)
                  ? StorageClass::PhysicalStorageBuffer
                  : StorageClass::StorageBuffer;
  } else if (isa<ConstantBufferType>(type)) {
    pointee = convertStruct(cast<StructType>(type.getElementType()),
                            &getLayout(type), 1, nameBlock(type));
    storage = type.has(ResourceFlags::PushConstant) ? StorageClass::PushConstant
              : type.has(ResourceFlags::ShaderRecord)
                  ? StorageClass::ShaderRecordBufferKHR
              : type.has(ResourceFlags::TextureBuffer)
                  ? StorageClass::StorageBuffer
                  : StorageClass::Uniform;
  }
  return handleTypes[type] = pointee ? spirv::PointerType::get(pointee, storage)
                                     : spirv::PointerType();
}

} // namespace mlir::hlslres::spirv_lowering
