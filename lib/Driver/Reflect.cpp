// What the back ends have found out about a job's shader, for its reflection.

#include "HLSLRes/Dialect/DXIL/Ops.h"
#include "HLSLRes/Dialect/SPIRVExt/Requirements.h"
#include "Job.h"

using namespace mlir;
using namespace mlir::hlslres;

/// Such as `VK_FORMAT_R32G32_SFLOAT` for `Rg32f`; empty if any format will do.
static std::string getVulkanFormat(spirv::GlobalVariableOp variable) {
  Type type = cast<spirv::PointerType>(variable.getType()).getPointeeType();
  if (auto array = dyn_cast<spirv::CompositeType>(type);
      array && !isa<spirv::StructType>(type))
    type = array.getElementType(0);
  auto image = dyn_cast<spirv::ImageType>(type);
  if (!image || image.getImageFormat() == spirv::ImageFormat::Unknown)
    return "";
  StringRef name = stringifyImageFormat(image.getImageFormat());
  if (name == "R11fG11fB10f")
    return "VK_FORMAT_B10G11R11_UFLOAT_PACK32";
  if (name.starts_with("Rgb10"))
    return name.ends_with("ui") ? "VK_FORMAT_A2B10G10R10_UINT_PACK32"
                                : "VK_FORMAT_A2B10G10R10_UNORM_PACK32";
  StringRef components = name.take_while(llvm::isAlpha);
  StringRef bits = name.substr(components.size()).take_while(llvm::isDigit);
  std::string format = "VK_FORMAT_";
  for (char component : components)
    format += llvm::toUpper(component) + bits.str();
  return format + (name.ends_with("f")       ? "_SFLOAT"
                   : name.ends_with("ui")    ? "_UINT"
                   : name.ends_with("i")     ? "_SINT"
                   : name.ends_with("Snorm") ? "_SNORM"
                                             : "_UNORM");
}

static void addImageFormats(spirv::ModuleOp module, ReflectedShader &shader) {
  llvm::StringMap<spirv::GlobalVariableOp> bySymbol;
  // The elements of a flattened array have symbols of their own.
  std::map<std::pair<uint32_t, uint32_t>, spirv::GlobalVariableOp> byBinding;
  for (auto variable : module.getOps<spirv::GlobalVariableOp>()) {
    bySymbol[variable.getSymName()] = variable;
    if (variable.getBinding())
      byBinding[{*variable.getDescriptorSet(), *variable.getBinding()}] =
          variable;
  }
  for (ResourceOp resource : shader.vulkan.getOps<ResourceOp>()) {
    BindingAttr binding = resource.getVulkanAttr();
    if (resource.getUnused() || !binding)
      continue;
    spirv::GlobalVariableOp variable = bySymbol.lookup(resource.getSymName());
    auto next =
        byBinding.lower_bound({*binding.getSpace(), *binding.getNumber()});
    if (!variable && next != byBinding.end())
      variable = next->second;
    if (std::string format = variable ? getVulkanFormat(variable) : "";
        !format.empty())
      shader.imageFormats[resource.getSymName().str()] = format;
  }
}

static void addMatrixProducts(spirv::ModuleOp module, ReflectedShader &shader) {
  using Signs = spirv::CooperativeMatrixOperandsKHR;
  DenseSet<std::tuple<Type, Type, Type, Attribute>> seen;
  module.walk([&](spirv::KHRCooperativeMatrixMulAddOp op) {
    auto a = cast<spirv::CooperativeMatrixType>(op.getA().getType());
    auto b = cast<spirv::CooperativeMatrixType>(op.getB().getType());
    auto c = cast<spirv::CooperativeMatrixType>(op.getC().getType());
    auto name = [&](spirv::CooperativeMatrixType matrix, Signs sign) {
      Type type = matrix.getElementType();
      bool isSigned = bitEnumContainsAny(
          op.getMatrixOperands().value_or(Signs::None), sign);
      return (Twine("VK_COMPONENT_TYPE_") +
              (type.isFloat() ? "FLOAT"
               : isSigned     ? "SINT"
                              : "UINT") +
              Twine(type.getIntOrFloatBitWidth()) + "_KHR")
          .str();
    };
    if (seen.insert({a, b, c, op.getMatrixOperandsAttr()}).second)
      shader.matrixProducts.push_back(
          {c.getRows(), c.getColumns(), a.getColumns(), name(a, Signs::ASigned),
           name(b, Signs::BSigned), name(c, Signs::ResultSigned)});
  });
}

static void addShaderFlags(ModuleOp module, ReflectedShader &shader) {
  for (auto entryPoint : module.getOps<dxil::EntryPointOp>()) {
    dxil::ShaderFlags flags =
        entryPoint.getFlags().value_or(dxil::ShaderFlags::None);
    shader.shaderFlags = llvm::to_underlying(flags);
    for (uint64_t bit = 1; bit; bit <<= 1)
      if (shader.shaderFlags & bit)
        shader.shaderFlagNames.push_back(
            stringifyShaderFlags(dxil::ShaderFlags(bit)));
  }
}

LogicalResult Job::reflect(Unit &unit) {
  if (unit.model == BindingModel::D3D12) {
    reflected.d3d12 = *unit.bound;
    addShaderFlags(*unit.module, reflected);
    return success();
  }

  reflected.vulkan = *unit.bound;
  reflected.layout = options.pipeline.spirv.layout;
  reflected.flattenArrays = options.pipeline.bindings.flattenArrays;
  for (auto module : unit.module->getOps<spirv::ModuleOp>()) {
    FailureOr<spirv_ext::Requirements> needs =
        spirv_ext::inferRequirements(module, options.pipeline.spirv.extensions);
    if (failed(needs))
      return failure();
    for (const spirv_ext::CapabilityUse &use : needs->capabilities)
      reflected.capabilities.push_back(
          {use.name.str(), use.vulkanFeature.str(), use.location});
    for (StringRef extension : needs->extensions)
      reflected.extensions.push_back(extension.str());
    for (const spirv_ext::FeatureUse &use :
         spirv_ext::findOtherFeatures(module))
      reflected.otherFeatures.push_back({"", use.name.str(), use.location});
    addImageFormats(module, reflected);
    addMatrixProducts(module, reflected);
  }
  return success();
}
