// The table of the types that need no declaration.

#include "Objects.h"

#include "llvm/ADT/StringSwitch.h"

namespace mlir::hlslres::frontend {

ArrayRef<ObjectClass> getObjectClasses() {
  using O = ObjectClass;
  using F = ResourceFlags;
  using K = TextureKind;
  constexpr F none = F::None, rw = F::Writable,
              ordered = F::Writable | F::RasterizerOrdered;
  // clang-format off
  static constexpr ObjectClass classes[] = {
    {"Buffer", O::TypedBuffer, O::Texel},
    {"RWBuffer", O::TypedBuffer, O::Texel, rw},
    {"RasterizerOrderedBuffer", O::TypedBuffer, O::Texel, ordered},
    {"StructuredBuffer", O::StructuredBuffer, O::Data},
    {"RWStructuredBuffer", O::StructuredBuffer, O::Data, rw | F::Counter},
    {"RasterizerOrderedStructuredBuffer", O::StructuredBuffer, O::Data, ordered | F::Counter},
    {"AppendStructuredBuffer", O::StructuredBuffer, O::Data, rw | F::Counter, {}, ResourceRole::Append},
    {"ConsumeStructuredBuffer", O::StructuredBuffer, O::Data, rw | F::Counter, {}, ResourceRole::Consume},
    {"ByteAddressBuffer", O::RawBuffer},
    {"RWByteAddressBuffer", O::RawBuffer, O::None, rw},
    {"RasterizerOrderedByteAddressBuffer", O::RawBuffer, O::None, ordered},
    {"ConstantBuffer", O::ConstantBuffer, O::Data},
    {"TextureBuffer", O::ConstantBuffer, O::Data, F::TextureBuffer},
    {"SamplerState", O::Sampler},
    {"SamplerComparisonState", O::Sampler, O::None, F::Comparison},

    {"Texture1D", O::Texture, O::Texel, none, K::Texture1D},
    {"Texture1DArray", O::Texture, O::Texel, none, K::Texture1DArray},
    {"Texture2D", O::Texture, O::Texel, none, K::Texture2D},
    {"Texture2DArray", O::Texture, O::Texel, none, K::Texture2DArray},
    {"Texture2DMS", O::Texture, O::Samples, none, K::Texture2DMS},
    {"Texture2DMSArray", O::Texture, O::Samples, none, K::Texture2DMSArray},
    {"Texture3D", O::Texture, O::Texel, none, K::Texture3D},
    {"TextureCube", O::Texture, O::Texel, none, K::TextureCube},
    {"TextureCubeArray", O::Texture, O::Texel, none, K::TextureCubeArray},
    {"RWTexture1D", O::Texture, O::Texel, rw, K::Texture1D},
    {"RWTexture1DArray", O::Texture, O::Texel, rw, K::Texture1DArray},
    {"RWTexture2D", O::Texture, O::Texel, rw, K::Texture2D},
    {"RWTexture2DArray", O::Texture, O::Texel, rw, K::Texture2DArray},
    {"RWTexture2DMS", O::Texture, O::Samples, rw, K::Texture2DMS},
    {"RWTexture2DMSArray", O::Texture, O::Samples, rw, K::Texture2DMSArray},
    {"RWTexture3D", O::Texture, O::Texel, rw, K::Texture3D},
    {"RasterizerOrderedTexture1D", O::Texture, O::Texel, ordered, K::Texture1D},
    {"RasterizerOrderedTexture1DArray", O::Texture, O::Texel, ordered, K::Texture1DArray},
    {"RasterizerOrderedTexture2D", O::Texture, O::Texel, ordered, K::Texture2D},
    {"RasterizerOrderedTexture2DArray", O::Texture, O::Texel, ordered, K::Texture2DArray},
    {"RasterizerOrderedTexture3D", O::Texture, O::Texel, ordered, K::Texture3D},
    {"vk::SampledTexture1D", O::Texture, O::Texel, none, K::Texture1D, {}, true},
    {"vk::SampledTexture1DArray", O::Texture, O::Texel, none, K::Texture1DArray, {}, true},
    {"vk::SampledTexture2D", O::Texture, O::Texel, none, K::Texture2D, {}, true},
    {"vk::SampledTexture2DArray", O::Texture, O::Texel, none, K::Texture2DArray, {}, true},
    {"vk::SampledTexture2DMS", O::Texture, O::Samples, none, K::Texture2DMS, {}, true},
    {"vk::SampledTexture2DMSArray", O::Texture, O::Samples, none, K::Texture2DMSArray, {}, true},
    {"vk::SampledTexture3D", O::Texture, O::Texel, none, K::Texture3D, {}, true},
    {"vk::SampledTextureCUBE", O::Texture, O::Texel, none, K::TextureCube, {}, true},
    {"vk::SampledTextureCUBEArray", O::Texture, O::Texel, none, K::TextureCubeArray, {}, true},

    {"resource heap", O::Heap},
    {"sampler heap", O::Heap},
    {"resource heap element", O::HeapElement},
    {"sampler heap element", O::HeapElement},
    {"texture levels", O::Levels},
    {"texture level", O::Level},

    {"InputPatch", O::Patch, O::Counted},
    {"OutputPatch", O::Patch, O::Counted},
    {"PointStream", O::Stream, O::Data},
    {"LineStream", O::Stream, O::Data},
    {"TriangleStream", O::Stream, O::Data},
    {"RaytracingAccelerationStructure", O::AccelerationStructure},
    {"RayQuery", O::Query, O::Flags},
    {"FeedbackTexture2D", O::FeedbackTexture, O::Flags, rw, K::Texture2D},
    {"FeedbackTexture2DArray", O::FeedbackTexture, O::Flags, rw, K::Texture2DArray},
    {"SubpassInput", O::SubpassInput, O::Texel, none, K::Texture2D},
    {"SubpassInputMS", O::SubpassInput, O::Texel, none, K::Texture2DMS},
    {"vk::SpirvType", O::InlineType, O::Data},
    {"vk::ext_type", O::InlineType, O::Flags},
    {"vk::integral_constant", O::InlineOperand, O::Counted},
    {"vk::Literal", O::InlineOperand, O::Data},
    {"DispatchNodeInputRecord", O::Unlowered, O::Data}, {"RWDispatchNodeInputRecord", O::Unlowered, O::Data, rw},
    {"ThreadNodeInputRecord", O::Unlowered, O::Data}, {"RWThreadNodeInputRecord", O::Unlowered, O::Data, rw},
    {"GroupNodeInputRecords", O::Unlowered, O::Data}, {"RWGroupNodeInputRecords", O::Unlowered, O::Data, rw},
    {"ThreadNodeOutputRecords", O::Unlowered, O::Data, rw}, {"GroupNodeOutputRecords", O::Unlowered, O::Data, rw},
    {"NodeOutput", O::Unlowered, O::Data}, {"NodeOutputArray", O::Unlowered, O::Data},
    {"EmptyNodeInput", O::Unlowered}, {"EmptyNodeOutput", O::Unlowered}, {"EmptyNodeOutputArray", O::Unlowered},

    {"StateObjectConfig", O::Subobject}, {"SubobjectToExportsAssociation", O::Subobject},
    {"GlobalRootSignature", O::Subobject}, {"LocalRootSignature", O::Subobject},
    {"RaytracingShaderConfig", O::Subobject}, {"RaytracingPipelineConfig", O::Subobject},
    {"RaytracingPipelineConfig1", O::Subobject}, {"TriangleHitGroup", O::Subobject},
    {"ProceduralPrimitiveHitGroup", O::Subobject},

    {"texture", O::Effect}, {"Texture", O::Effect}, {"sampler1D", O::Effect},
    {"sampler2D", O::Effect}, {"sampler3D", O::Effect}, {"samplerCUBE", O::Effect},
    {"BlendState", O::Effect}, {"DepthStencilState", O::Effect},
    {"DepthStencilView", O::Effect}, {"RasterizerState", O::Effect},
    {"RenderTargetView", O::Effect}, {"ComputeShader", O::Effect},
    {"DomainShader", O::Effect}, {"GeometryShader", O::Effect},
    {"HullShader", O::Effect}, {"PixelShader", O::Effect}, {"VertexShader", O::Effect},
    {"pixelfragment", O::Effect}, {"vertexfragment", O::Effect}, {"StateBlock", O::Effect},
  };
  // clang-format on
  return classes;
}

const ObjectClass *findObjectClass(StringRef name) {
  static const auto byName = [] {
    llvm::StringMap<const ObjectClass *> all;
    for (const ObjectClass &object : getObjectClasses())
      all.try_emplace(object.name, &object);
    all["sampler"] = all.lookup("SamplerState");
    return all;
  }();
  return byName.lookup(name);
}

bool ObjectClass::isArray() const {
  return stringifyEnum(kind).ends_with("Array");
}

bool ObjectClass::isCube() const {
  return family == Texture && stringifyEnum(kind).contains("Cube");
}

bool ObjectClass::isMultisampled() const { return arguments == Samples; }

bool ObjectClass::hasMips() const {
  return family == Texture && !isMultisampled() &&
         !has(ResourceFlags::Writable);
}

unsigned ObjectClass::getNumDimensions() const {
  if (family != Texture && family != FeedbackTexture)
    return 1;
  return isCube() ? 3 : stringifyEnum(kind)[strlen("Texture")] - '0';
}

char ObjectClass::getRegisterLetter() const {
  if (family == Sampler)
    return 's';
  if (family == ConstantBuffer && !has(ResourceFlags::TextureBuffer))
    return 'b';
  return has(ResourceFlags::Writable) ? 'u' : 't';
}

namespace {

struct ScalarName {
  StringLiteral name;
  /// Without and with 16-bit types.
  std::optional<Scalar> wide;
  Scalar narrow;
};

} // namespace

static const ScalarName *findScalarName(StringRef name) {
  using S = Scalar;
  // clang-format off
  static constexpr ScalarName names[] = {
    {"float", S::Float, S::Float}, {"uint", S::UInt, S::UInt},
    {"int", S::Int, S::Int}, {"bool", S::Bool, S::Bool},
    {"half", S::WideHalf, S::Half}, {"double", S::Double, S::Double},
    {"dword", S::UInt, S::UInt},
    {"min16float", S::Min16Float, S::Min16Half}, {"min10float", S::Min10Float, S::Min10Half},
    {"min16int", S::Min16Int, S::Min16Int16}, {"min12int", S::Min12Int, S::Min12Int16},
    {"min16uint", S::Min16UInt, S::Min16UInt16},
    {"float16_t", {}, S::Half}, {"int16_t", {}, S::Int16}, {"uint16_t", {}, S::UInt16},
    {"float32_t", S::Float, S::Float}, {"float64_t", S::Double, S::Double},
    {"int32_t", S::Int, S::Int}, {"uint32_t", S::UInt, S::UInt},
    {"int64_t", S::Int64, S::Int64}, {"uint64_t", S::UInt64, S::UInt64},
    {"int8_t4_packed", S::PackedInt8, S::PackedInt8}, {"uint8_t4_packed", S::PackedUInt8, S::PackedUInt8},
  };
  // clang-format on
  for (const ScalarName &known : names)
    if (known.name == name)
      return &known;
  return nullptr;
}

std::optional<Scalar> NumericName::getScalar(bool has16BitTypes) const {
  const ScalarName *known = findScalarName(scalarName);
  return has16BitTypes ? known->narrow : known->wide;
}

std::optional<NumericName> parseNumericName(StringRef name) {
  auto takeSize = [&]() -> uint8_t {
    if (name.empty() || name.back() < '1' || name.back() > '4')
      return 0;
    return std::exchange(name, name.drop_back()).back() - '0';
  };
  uint8_t columns = takeSize(), rows = 0;
  if (columns && name.consume_back("x") && !(rows = takeSize()))
    return std::nullopt;
  if (!findScalarName(name))
    return std::nullopt;
  if (rows)
    return NumericName{name, SourceType::Matrix, rows, columns};
  return NumericName{name, columns ? SourceType::Vector : SourceType::Number, 1,
                     std::max<uint8_t>(columns, 1)};
}

bool isBuiltinTemplateName(StringRef name) {
  const ObjectClass *object = findObjectClass(name);
  return name == "vector" || name == "matrix" ||
         name.starts_with("SampledTexture") || name == "BufferPointer" ||
         name == "ext_result_id" || name == "ext_type" || name == "SpirvType" ||
         name == "SpirvOpaqueType" ||
         (object && object->arguments != ObjectClass::None);
}

bool isFlagTypeName(StringRef name) {
  return llvm::is_contained({"RAY_FLAG", "RAYQUERY_FLAG", "COMMITTED_STATUS",
                             "CANDIDATE_TYPE", "MEMORY_TYPE_FLAG",
                             "BARRIER_SEMANTIC_FLAG"},
                            name);
}

bool isBuiltinTypeName(StringRef name) {
  return parseNumericName(name) || findObjectClass(name) ||
         isBuiltinTemplateName(name) || isFlagTypeName(name) ||
         llvm::is_contained({"void", "string", "auto", "RayDesc",
                             "BuiltInTriangleIntersectionAttributes"},
                            name);
}

std::optional<uint32_t> findBuiltinConstant(StringRef name) {
  // clang-format off
  return llvm::StringSwitch<std::optional<uint32_t>>(name)
      .Case("RAY_FLAG_NONE", 0).Case("RAY_FLAG_FORCE_OPAQUE", 1)
      .Case("RAY_FLAG_FORCE_NON_OPAQUE", 2)
      .Case("RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", 4)
      .Case("RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 8)
      .Case("RAY_FLAG_CULL_BACK_FACING_TRIANGLES", 0x10)
      .Case("RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", 0x20)
      .Case("RAY_FLAG_CULL_OPAQUE", 0x40).Case("RAY_FLAG_CULL_NON_OPAQUE", 0x80)
      .Case("RAY_FLAG_SKIP_TRIANGLES", 0x100)
      .Case("RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200)
      .Case("RAY_FLAG_FORCE_OMM_2_STATE", 0x400)
    .Case("RAYQUERY_FLAG_NONE", 0).Case("RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS", 1)
    .Case("COMMITTED_NOTHING", 0).Case("COMMITTED_TRIANGLE_HIT", 1)
      .Case("COMMITTED_PROCEDURAL_PRIMITIVE_HIT", 2)
      .Case("CANDIDATE_NON_OPAQUE_TRIANGLE", 0).Case("CANDIDATE_PROCEDURAL_PRIMITIVE", 1)
      .Case("HIT_KIND_NONE", 0).Case("HIT_KIND_TRIANGLE_FRONT_FACE", 0xFE)
      .Case("HIT_KIND_TRIANGLE_BACK_FACE", 0xFF)
      .Case("SAMPLER_FEEDBACK_MIN_MIP", 0).Case("SAMPLER_FEEDBACK_MIP_REGION_USED", 1)
      .Case("STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS", 1)
      .Case("STATE_OBJECT_FLAGS_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", 2)
      .Case("STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS", 4)
      .Case("RAYTRACING_PIPELINE_FLAG_NONE", 0).Case("RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES", 0x100)
      .Case("RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200)
      .Case("UAV_MEMORY", 1).Case("GROUP_SHARED_MEMORY", 2).Case("NODE_INPUT_MEMORY", 4)
      .Case("NODE_OUTPUT_MEMORY", 8).Case("ALL_MEMORY", 15)
      .Case("GROUP_SYNC", 1).Case("GROUP_SCOPE", 2).Case("DEVICE_SCOPE", 4)
      .Case("vk::CrossDeviceScope", 0).Case("vk::DeviceScope", 1).Case("vk::WorkgroupScope", 2)
      .Case("vk::SubgroupScope", 3).Case("vk::InvocationScope", 4).Case("vk::QueueFamilyScope", 5)
      .Default(std::nullopt);
  // clang-format on
}

} // namespace mlir::hlslres::frontend
