#include "Capabilities.h"

#include "Features.h"
#include "HLSLRes/Dialect/SPIRVExt/Ops.h"

namespace mlir::hlslres::spirv_ext {

using spirv::Capability;
using spirv::Version;

spirv::Version getSPIRVVersion(llvm::VersionTuple vulkan) {
  static constexpr Version versions[] = {Version::V_1_0, Version::V_1_3,
                                         Version::V_1_5, Version::V_1_6};
  if (vulkan == llvm::VersionTuple(1, 1, 4))
    return Version::V_1_4;
  return versions[std::min(vulkan.getMinor().value_or(0), 3u)];
}

spirv::Version getVersion(spirv::ModuleOp module) {
  spirv::VerCapExtAttr triple = module.getVceTripleAttr();
  return triple ? triple.getVersion() : Version::V_1_0;
}

bool allowsExtension(ArrayRef<std::string> allowed, StringRef extension) {
  return allowed.empty() || llvm::any_of(allowed, [&](StringRef name) {
           return name == extension || name == "DXC" ||
                  (name == "KHR" && extension.starts_with("SPV_KHR_"));
         });
}

namespace {
struct CapabilityInfo {
  Capability capability;
  StringLiteral feature;
  /// Without an extension, `core` is the first version that has it.
  StringLiteral extension = "";
  std::optional<Version> core = Version::V_1_0;
  /// What the extension itself needs.
  Version least = Version::V_1_0;
};
} // namespace

static constexpr StringLiteral indexing = "SPV_EXT_descriptor_indexing";
static constexpr StringLiteral storage16 = "SPV_KHR_16bit_storage";
static constexpr StringLiteral storage8 = "SPV_KHR_8bit_storage";
static constexpr StringLiteral pointers = "SPV_KHR_variable_pointers";
static constexpr StringLiteral derivativesNV =
    "SPV_NV_compute_shader_derivatives";
static constexpr StringLiteral derivativesKHR =
    "SPV_KHR_compute_shader_derivatives";

// From the appendix "Vulkan Environment for SPIR-V".
// clang-format off
static constexpr CapabilityInfo capabilityTable[] = {
  {Capability::Geometry, "geometryShader"},
  {Capability::Tessellation, "tessellationShader"},
  {Capability::GeometryPointSize, "shaderTessellationAndGeometryPointSize"},
  {Capability::TessellationPointSize, "shaderTessellationAndGeometryPointSize"},
  {Capability::GeometryStreams, "geometryStreams"},
  {Capability::InterpolationFunction, "sampleRateShading"},
  {Capability::MeshShadingEXT, "meshShader", "SPV_EXT_mesh_shader", std::nullopt, Version::V_1_4},
  {Capability::RayTracingKHR, "rayTracingPipeline", "SPV_KHR_ray_tracing", std::nullopt, Version::V_1_4},
  {Capability::RayQueryKHR, "rayQuery", "SPV_KHR_ray_query", std::nullopt},
  {Capability::RayTraversalPrimitiveCullingKHR, "rayTraversalPrimitiveCulling"},
  {Capability::PhysicalStorageBufferAddresses, "bufferDeviceAddress", "SPV_KHR_physical_storage_buffer", Version::V_1_5},
  {Capability::ShaderClockKHR, "VK_KHR_shader_clock", "SPV_KHR_shader_clock", std::nullopt},
  {Capability::Float16, "shaderFloat16"},
  {Capability::Float64, "shaderFloat64"},
  {Capability::Int8, "shaderInt8"},
  {Capability::Int16, "shaderInt16"},
  {Capability::Int64, "shaderInt64"},
  {Capability::Int64Atomics, "shaderBufferInt64Atomics"},
  {Capability::Int64ImageEXT, "shaderImageInt64Atomics", "SPV_EXT_shader_image_int64", std::nullopt},
  {Capability::ImageGatherExtended, "shaderImageGatherExtended"},
  {Capability::StorageImageMultisample, "shaderStorageImageMultisample"},
  {Capability::ImageMSArray, "shaderStorageImageMultisample"},
  {Capability::SampledCubeArray, "imageCubeArray"},
  {Capability::ImageCubeArray, "imageCubeArray"},
  {Capability::StorageImageReadWithoutFormat, "shaderStorageImageReadWithoutFormat"},
  {Capability::StorageImageWriteWithoutFormat, "shaderStorageImageWriteWithoutFormat"},
  {Capability::SparseResidency, "shaderResourceResidency"},
  {Capability::MinLod, "shaderResourceMinLod"},
  {Capability::ClipDistance, "shaderClipDistance"},
  {Capability::CullDistance, "shaderCullDistance"},
  {Capability::SampleRateShading, "sampleRateShading"},
  {Capability::MultiViewport, "multiViewport"},
  {Capability::MultiView, "multiview", "SPV_KHR_multiview", Version::V_1_3},
  {Capability::DrawParameters, "shaderDrawParameters", "SPV_KHR_shader_draw_parameters", Version::V_1_3},
  {Capability::DeviceGroup, "VK_KHR_device_group", "SPV_KHR_device_group", Version::V_1_3},
  {Capability::DenormPreserve, "shaderDenormPreserveFloat32", "SPV_KHR_float_controls", Version::V_1_4},
  {Capability::DenormFlushToZero, "shaderDenormFlushToZeroFloat32", "SPV_KHR_float_controls", Version::V_1_4},
  {Capability::FragmentBarycentricKHR, "fragmentShaderBarycentric", "SPV_KHR_fragment_shader_barycentric", std::nullopt},
  {Capability::FragmentShadingRateKHR, "VK_KHR_fragment_shading_rate", "SPV_KHR_fragment_shading_rate", std::nullopt},
  {Capability::FragmentFullyCoveredEXT, "VK_EXT_conservative_rasterization", "SPV_EXT_fragment_fully_covered", std::nullopt},
  {Capability::SampleMaskPostDepthCoverage, "VK_EXT_post_depth_coverage", "SPV_KHR_post_depth_coverage", std::nullopt},
  {Capability::ShaderLayer, "shaderOutputLayer", "", Version::V_1_5},
  {Capability::ShaderViewportIndex, "shaderOutputViewportIndex", "", Version::V_1_5},
  {Capability::ShaderViewportIndexLayerEXT, "VK_EXT_shader_viewport_index_layer", "SPV_EXT_shader_viewport_index_layer", std::nullopt},
  {Capability::StencilExportEXT, "VK_EXT_shader_stencil_export", "SPV_EXT_shader_stencil_export", std::nullopt},
  {Capability::DemoteToHelperInvocation, "shaderDemoteToHelperInvocation", "SPV_EXT_demote_to_helper_invocation", Version::V_1_6},
  {Capability::FragmentShaderPixelInterlockEXT, "fragmentShaderPixelInterlock", "SPV_EXT_fragment_shader_interlock", std::nullopt},
  {Capability::ComputeDerivativeGroupQuadsNV, "computeDerivativeGroupQuads", derivativesNV, std::nullopt},
  {Capability::ComputeDerivativeGroupLinearNV, "computeDerivativeGroupLinear", derivativesNV, std::nullopt},
  {Capability::VulkanMemoryModel, "vulkanMemoryModel", "SPV_KHR_vulkan_memory_model", Version::V_1_5, Version::V_1_3},
  {Capability::CooperativeMatrixKHR, "cooperativeMatrix", "SPV_KHR_cooperative_matrix", std::nullopt},
  {Capability::DotProduct, "shaderIntegerDotProduct", "SPV_KHR_integer_dot_product", Version::V_1_6},
  {Capability::DotProductInput4x8BitPacked, "shaderIntegerDotProduct", "SPV_KHR_integer_dot_product", Version::V_1_6},
  {Capability::AtomicFloat32AddEXT, "shaderBufferFloat32AtomicAdd", "SPV_EXT_shader_atomic_float_add", std::nullopt},
  {Capability::VariablePointersStorageBuffer, "variablePointersStorageBuffer", pointers, Version::V_1_3},
  {Capability::VariablePointers, "variablePointers", pointers, Version::V_1_3},
  {Capability::StorageBuffer16BitAccess, "storageBuffer16BitAccess", storage16, Version::V_1_3},
  {Capability::StorageUniform16, "uniformAndStorageBuffer16BitAccess", storage16, Version::V_1_3},
  {Capability::StoragePushConstant16, "storagePushConstant16", storage16, Version::V_1_3},
  {Capability::StorageInputOutput16, "storageInputOutput16", storage16, Version::V_1_3},
  {Capability::StorageBuffer8BitAccess, "storageBuffer8BitAccess", storage8, Version::V_1_5},
  {Capability::UniformAndStorageBuffer8BitAccess, "uniformAndStorageBuffer8BitAccess", storage8, Version::V_1_5},
  {Capability::StoragePushConstant8, "storagePushConstant8", storage8, Version::V_1_5},
  {Capability::GroupNonUniform, "VK_SUBGROUP_FEATURE_BASIC_BIT", "", Version::V_1_3},
  {Capability::GroupNonUniformVote, "VK_SUBGROUP_FEATURE_VOTE_BIT", "", Version::V_1_3},
  {Capability::GroupNonUniformArithmetic, "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT", "", Version::V_1_3},
  {Capability::GroupNonUniformBallot, "VK_SUBGROUP_FEATURE_BALLOT_BIT", "", Version::V_1_3},
  {Capability::GroupNonUniformShuffle, "VK_SUBGROUP_FEATURE_SHUFFLE_BIT", "", Version::V_1_3},
  {Capability::GroupNonUniformShuffleRelative, "VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT", "", Version::V_1_3},
  {Capability::GroupNonUniformClustered, "VK_SUBGROUP_FEATURE_CLUSTERED_BIT", "", Version::V_1_3},
  {Capability::GroupNonUniformQuad, "VK_SUBGROUP_FEATURE_QUAD_BIT", "", Version::V_1_3},
  {Capability::UniformBufferArrayDynamicIndexing, "shaderUniformBufferArrayDynamicIndexing"},
  {Capability::SampledImageArrayDynamicIndexing, "shaderSampledImageArrayDynamicIndexing"},
  {Capability::StorageBufferArrayDynamicIndexing, "shaderStorageBufferArrayDynamicIndexing"},
  {Capability::StorageImageArrayDynamicIndexing, "shaderStorageImageArrayDynamicIndexing"},
  {Capability::ShaderNonUniform, "VK_EXT_descriptor_indexing", indexing, Version::V_1_5},
  {Capability::RuntimeDescriptorArray, "runtimeDescriptorArray", indexing, Version::V_1_5},
  {Capability::InputAttachmentArrayDynamicIndexing, "shaderInputAttachmentArrayDynamicIndexing", indexing, Version::V_1_5},
  {Capability::InputAttachmentArrayNonUniformIndexing, "shaderInputAttachmentArrayNonUniformIndexing", indexing, Version::V_1_5},
  {Capability::UniformTexelBufferArrayDynamicIndexing, "shaderUniformTexelBufferArrayDynamicIndexing", indexing, Version::V_1_5},
  {Capability::StorageTexelBufferArrayDynamicIndexing, "shaderStorageTexelBufferArrayDynamicIndexing", indexing, Version::V_1_5},
  {Capability::UniformBufferArrayNonUniformIndexing, "shaderUniformBufferArrayNonUniformIndexing", indexing, Version::V_1_5},
  {Capability::SampledImageArrayNonUniformIndexing, "shaderSampledImageArrayNonUniformIndexing", indexing, Version::V_1_5},
  {Capability::StorageBufferArrayNonUniformIndexing, "shaderStorageBufferArrayNonUniformIndexing", indexing, Version::V_1_5},
  {Capability::StorageImageArrayNonUniformIndexing, "shaderStorageImageArrayNonUniformIndexing", indexing, Version::V_1_5},
  {Capability::UniformTexelBufferArrayNonUniformIndexing, "shaderUniformTexelBufferArrayNonUniformIndexing", indexing, Version::V_1_5},
  {Capability::StorageTexelBufferArrayNonUniformIndexing, "shaderStorageTexelBufferArrayNonUniformIndexing", indexing, Version::V_1_5},
};
// clang-format on

static const CapabilityInfo *findInfo(Capability capability) {
  const CapabilityInfo *info = llvm::find_if(
      capabilityTable, [&](auto &row) { return row.capability == capability; });
  return info == std::end(capabilityTable) ? nullptr : info;
}

static std::string describe(Operation *op) {
  if (auto variable = dyn_cast<spirv::GlobalVariableOp>(op))
    return ("variable '" + variable.getSymName() + "'").str();
  return ("'" + op->getName().getStringRef() + "'").str();
}

void NeedCollector::report(Operation *op, const Twine &message) {
  if (!std::exchange(hasFailed, true))
    emitError(op->getLoc()) << describe(op) << " " << message;
}

void NeedCollector::needVersion(Version least, Operation *op) {
  if (version >= least)
    return;
  unsigned minor = 1;
  while (getSPIRVVersion(llvm::VersionTuple(1, minor)) < least)
    ++minor;
  report(op, "needs SPIR-V 1." + Twine(uint32_t(least)) +
                 "; use -fspv-target-env=vulkan1." + Twine(minor) +
                 " or later");
}

void NeedCollector::needExtension(StringRef extension, Operation *op,
                                  std::optional<Version> core) {
  if (core && version >= *core)
    return;
  // The two are the same but for the name, and older tools know only the first.
  if (extension == derivativesNV &&
      !allowsExtension(allowedExtensions, extension))
    extension = derivativesKHR;
  if (!allowsExtension(allowedExtensions, extension))
    report(op, "needs " + extension + ", which -fspv-extension does not allow");
  extensions.insert(extension);
}

void NeedCollector::need(Capability capability, Operation *op) {
  if (!capabilities.try_emplace(capability, op).second)
    return;
  if (const CapabilityInfo *info = findInfo(capability)) {
    if (info->extension.empty())
      needVersion(*info->core, op);
    else
      needExtension(info->extension, op, info->core);
    needVersion(info->least, op);
  } else if (auto names = spirv::getExtensions(capability)) {
    needExtension(stringifyExtension(names->front()), op);
  } else if (std::optional<Version> least = spirv::getMinVersion(capability)) {
    needVersion(*least, op);
  }
}

void NeedCollector::needByNumber(uint32_t capability, Operation *op) {
  if (std::optional<Capability> known = spirv::symbolizeCapability(capability))
    need(*known, op);
  else
    unknownCapabilities.insert(capability);
}

void NeedCollector::needOneOf(ArrayRef<Capability> alternatives,
                              Operation *op) {
  if (!alternatives.empty())
    choices.try_emplace(alternatives.data(), alternatives, op);
}

bool NeedCollector::isImplied(Capability capability) const {
  return llvm::any_of(capabilities, [&](auto &entry) {
    // Culling goes with either kind of ray, and brings neither's extension.
    return entry.first != Capability::RayTraversalPrimitiveCullingKHR &&
           llvm::is_contained(
               spirv::getRecursiveImpliedCapabilities(entry.first), capability);
  });
}

/// Int64Atomics stands for one of three features, by what it is used on.
static StringRef getFeature(Capability capability, Operation *op) {
  if (capability == Capability::Int64Atomics && !isa<RequireOp>(op))
    return getInt64AtomicsFeature(op);
  // A mesh pipeline may lack either of its two stages.
  if (auto entry = dyn_cast<spirv::EntryPointOp>(op);
      entry && entry.getExecutionModel() == spirv::ExecutionModel::TaskEXT &&
      capability == Capability::MeshShadingEXT)
    return "taskShader";
  const CapabilityInfo *info = findInfo(capability);
  return info ? StringRef(info->feature) : "";
}

FailureOr<Requirements> NeedCollector::finish() {
  for (auto [alternatives, op] : llvm::make_second_range(choices)) {
    if (llvm::any_of(alternatives, [&](Capability capability) {
          return has(capability) || isImplied(capability);
        }))
      continue;
    const Capability *chosen = llvm::find_if(
        alternatives, [](Capability one) { return one != Capability::Kernel; });
    if (chosen == alternatives.end())
      report(op, "is for OpenCL kernels only");
    else
      need(*chosen, op);
  }
  if (hasFailed)
    return failure();

  Requirements requirements;
  for (auto [capability, op] : capabilities) {
    StringRef name = capability == Capability::StorageUniform16
                         ? "UniformAndStorageBuffer16BitAccess"
                         : stringifyCapability(capability);
    requirements.capabilities.push_back(
        {capability, name, getFeature(capability, op), op->getLoc()});
  }
  llvm::append_range(requirements.unknownCapabilities, unknownCapabilities);
  llvm::append_range(requirements.extensions, extensions);
  return requirements;
}

} // namespace mlir::hlslres::spirv_ext
