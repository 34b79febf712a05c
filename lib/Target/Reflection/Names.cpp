// HLSL's and Vulkan's words for the dialect's types.

#include "Summary.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::hlslres;

std::string reflection::getKindName(ResourceOp resource) {
  ResourceType type = resource.getType();
  if (type.has(ResourceFlags::TextureBuffer))
    return "TextureBuffer";
  if (isa<ConstantBufferType>(type))
    return type.has(ResourceFlags::PushConstant)   ? "PushConstants"
           : type.has(ResourceFlags::ShaderRecord) ? "ShaderRecord"
                                                   : "ConstantBuffer";
  if (isa<AccelerationStructureType>(type))
    return "RaytracingAccelerationStructure";
  if (auto feedback = dyn_cast<FeedbackTextureType>(type))
    return "Feedback" + stringifyTextureKind(feedback.getKind()).str();
  if (auto input = dyn_cast<SubpassInputType>(type))
    return input.getKind() == TextureKind::Texture2D ? "SubpassInput"
                                                     : "SubpassInputMS";
  if (isa<SamplerType>(type))
    return type.has(ResourceFlags::Comparison) ? "SamplerComparisonState"
                                               : "SamplerState";
  if (resource.getRole() == ResourceRole::Append)
    return "AppendStructuredBuffer";
  if (resource.getRole() == ResourceRole::Consume)
    return "ConsumeStructuredBuffer";

  std::string prefix = type.has(ResourceFlags::RasterizerOrdered)
                           ? "RasterizerOrdered"
                       : type.has(ResourceFlags::Writable) ? "RW"
                                                           : "";
  if (auto texture = dyn_cast<TextureType>(type))
    return prefix + stringifyTextureKind(texture.getKind()).str();
  return prefix + (isa<StructuredBufferType>(type) ? "StructuredBuffer"
                   : isa<RawBufferType>(type)      ? "ByteAddressBuffer"
                                                   : "Buffer");
}

/// `shape` is such as "", "3" or "2x3".
static std::string getNumericName(Type scalar, ScalarFlags flags,
                                  const std::string &shape) {
  auto has = [&](ScalarFlags flag) { return bitEnumContainsAny(flags, flag); };
  unsigned width = scalar.getIntOrFloatBitWidth();
  std::string bits = llvm::utostr(width);
  if (has(ScalarFlags::Min16))
    return (isa<FloatType>(scalar)     ? "min16float"
            : has(ScalarFlags::Signed) ? "min16int"
                                       : "min16uint") +
           shape;
  if (isa<FloatType>(scalar))
    return (width == 16 ? "half" : width == 64 ? "double" : "float") + shape;
  if (width == 1 || has(ScalarFlags::Bool))
    return "bool" + shape;
  if (flags == ScalarFlags::None)
    return "i" + bits + (shape.empty() ? "" : "x") + shape;
  return (has(ScalarFlags::Signed) ? "int" : "uint") +
         (width == 32 ? "" : bits + "_t") + shape;
}

std::string reflection::getTypeName(Type type, ScalarFlags flags) {
  std::string suffix;
  while (auto array = dyn_cast<ArrayType>(type)) {
    suffix += "[" + llvm::utostr(array.getSize()) + "]";
    type = array.getElementType();
  }
  if (auto record = dyn_cast<StructType>(type))
    return record.getName().str() + suffix;
  if (auto written = dyn_cast<SPIRVType>(type))
    return "vk::SpirvType<" + llvm::utostr(written.getOpcode()) + ">" + suffix;
  if (auto vector = dyn_cast<VectorType>(type))
    return getNumericName(vector.getElementType(), flags,
                          llvm::utostr(vector.getNumElements())) +
           suffix;
  if (auto matrix = dyn_cast<MatrixType>(type))
    return (matrix.getOrder() == MatrixOrder::RowMajor ? "row_major " : "") +
           getNumericName(matrix.getElementType(), flags,
                          llvm::utostr(matrix.getRows()) + "x" +
                              llvm::utostr(matrix.getColumns())) +
           suffix;
  return getNumericName(type, flags, "") + suffix;
}

std::string reflection::getElementTypeName(ResourceOp resource) {
  ResourceType type = resource.getType();
  ScalarFlags flags = resource.getScalar().value_or(ScalarFlags::None);
  if (!isa<TypedBufferType, TextureType, SubpassInputType>(type))
    return getTypeName(type.getElementType(), flags);
  flags = flags | (type.has(ResourceFlags::Signed) ? ScalarFlags::Signed
                                                   : ScalarFlags::Unsigned);
  return (type.has(ResourceFlags::Unorm)   ? "unorm "
          : type.has(ResourceFlags::Snorm) ? "snorm "
                                           : "") +
         getTypeName(type.getElementType(), flags);
}

StringRef reflection::getDescriptorType(ResourceType type) {
  bool isWritable = type.has(ResourceFlags::Writable);
  if (isa<SamplerType>(type))
    return "VK_DESCRIPTOR_TYPE_SAMPLER";
  if (isa<AccelerationStructureType>(type))
    return "VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR";
  if (isa<SubpassInputType>(type))
    return "VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT";
  if (isa<TextureType>(type))
    return isWritable ? "VK_DESCRIPTOR_TYPE_STORAGE_IMAGE"
                      : "VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE";
  if (isa<TypedBufferType>(type))
    return isWritable ? "VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER"
                      : "VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER";
  return type.getResourceClass() == ResourceClass::CBV
             ? "VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER"
             : "VK_DESCRIPTOR_TYPE_STORAGE_BUFFER";
}

StringRef reflection::getAccessName(Access access) {
  bool reads = bitEnumContainsAny(access, Access::Read);
  if (bitEnumContainsAny(access, Access::Write))
    return reads ? "read_write" : "write";
  return reads ? "read" : "none";
}

StringRef reflection::getCounterUseName(Access access) {
  bool increments = bitEnumContainsAny(access, Access::Increment);
  if (bitEnumContainsAny(access, Access::Decrement))
    return increments ? "both" : "decrement";
  return increments ? "increment" : "";
}
