// The names that DXC gives the types of resources.

#include "BlockNames.h"

#include "llvm/Support/FormatVariadic.h"

namespace mlir::hlslres::spirv_lowering {

static std::string spellElement(Type type, ScalarFlags flags) {
  if (auto record = dyn_cast<StructType>(type))
    return record.getName().str();
  Type scalar = getInnermostScalar(type);
  if (!scalar || !scalar.isIntOrFloat() || isa<ArrayType>(type))
    return "";
  unsigned bits = scalar.getIntOrFloatBitWidth();
  std::string name;
  if (scalar.isFloat())
    name = bits == 16 ? "half" : bits == 32 ? "float" : "double";
  else if (bitEnumContainsAny(flags, ScalarFlags::Bool))
    name = "bool";
  else
    name =
        std::string(bitEnumContainsAny(flags, ScalarFlags::Signed) ? "" : "u") +
        (bits == 16   ? "short"
         : bits == 32 ? "int"
                      : "long");
  if (auto matrix = dyn_cast<MatrixType>(type))
    return llvm::formatv("mat{0}v{1}{2}", matrix.getRows(), matrix.getColumns(),
                         name);
  return isa<VectorType>(type) ? "v" + std::to_string(getNumParts(type)) + name
                               : name;
}

/// With its dot; empty for a `cbuffer` or `tbuffer` block.
static StringRef getConstantsKind(ResourceType type, ResourceOp resource) {
  if (type.has(ResourceFlags::PushConstant))
    return "PushConstant.";
  if (type.has(ResourceFlags::ShaderRecord))
    return "ShaderRecordBufferKHR.";
  if (!resource || !resource.getDeclaration().getIsTemplate())
    return "";
  return type.has(ResourceFlags::TextureBuffer) ? "TextureBuffer."
                                                : "ConstantBuffer.";
}

static StringRef getAccessPrefix(ResourceType type, ResourceOp resource) {
  std::optional<ResourceRole> role =
      resource ? resource.getRole() : std::nullopt;
  return role == ResourceRole::Append                 ? "Append"
         : role == ResourceRole::Consume              ? "Consume"
         : type.has(ResourceFlags::RasterizerOrdered) ? "RasterizerOrdered"
         : type.has(ResourceFlags::Writable)          ? "RW"
                                                      : "";
}

std::string getBlockName(ResourceType type, ResourceOp resource) {
  Type element = type.getElementType();
  if (isa<ConstantBufferType>(type))
    return "type." + getConstantsKind(type, resource).str() +
           spellElement(element, ScalarFlags::None);
  if (!element)
    return type.has(ResourceFlags::Writable) ? "type.RWByteAddressBuffer"
                                             : "type.ByteAddressBuffer";
  return "type." + getAccessPrefix(type, resource).str() + "StructuredBuffer." +
         spellElement(element, resource ? resource.getScalar().value_or(
                                              ScalarFlags::None)
                                        : ScalarFlags::None);
}

static std::string spellArgument(Type type, ScalarFlags flags) {
  if (auto array = dyn_cast<ArrayType>(type))
    return llvm::formatv("{0}[{1}]", spellArgument(getPartType(type), flags),
                         array.getSize());
  auto matrix = dyn_cast<MatrixType>(type);
  if (!matrix && !isa<VectorType>(type)) {
    if (!type.isIntOrFloat() || type.isFloat() || type.isInteger(32))
      return spellElement(type, flags);
    return llvm::formatv("{0}int{1}_t",
                         bitEnumContainsAny(flags, ScalarFlags::Signed) ? ""
                                                                        : "u",
                         type.getIntOrFloatBitWidth());
  }
  return spellArgument(getInnermostScalar(type), flags) +
         (matrix
              ? llvm::formatv("{0}x{1}", matrix.getRows(), matrix.getColumns())
              : std::to_string(getNumParts(type)));
}

std::string getUserType(ResourceOp resource) {
  ResourceType type = resource.getType();
  bool isTextureBuffer = type.has(ResourceFlags::TextureBuffer);
  std::string name = getAccessPrefix(type, resource).str();
  if (auto texture = dyn_cast<TextureType>(type))
    name += stringifyEnum(texture.getKind());
  else if (auto subpass = dyn_cast<SubpassInputType>(type))
    name = subpass.getKind() == TextureKind::Texture2D ? "SubpassInput"
                                                       : "SubpassInputMS";
  else if (isa<TypedBufferType, StructuredBufferType>(type))
    name += isa<TypedBufferType>(type) ? "Buffer" : "StructuredBuffer";
  else if (isa<RawBufferType>(type))
    return StringRef(name).lower() + "byteaddressbuffer";
  else if (isa<AccelerationStructureType>(type))
    return "raytracingaccelerationstructure";
  else if (!isa<ConstantBufferType>(type) || !takesVulkanBinding(type))
    return "";
  else if (!resource.getDeclaration().getIsTemplate())
    return isTextureBuffer ? "tbuffer" : "cbuffer";
  else
    name = isTextureBuffer ? "TextureBuffer" : "ConstantBuffer";
  ScalarFlags flags = type.has(ResourceFlags::Signed)
                          ? ScalarFlags::Signed
                          : resource.getScalar().value_or(ScalarFlags::None);
  uint32_t samples = resource.getDeclaration().getSamples();
  return StringRef(name).lower() + ":<" +
         spellArgument(type.getElementType(), flags) +
         (samples ? "," + std::to_string(samples) : "") + ">";
}

} // namespace mlir::hlslres::spirv_lowering
