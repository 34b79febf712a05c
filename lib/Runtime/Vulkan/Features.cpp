#include "Features.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace runner;

namespace {

struct KnownExtension {
  StringLiteral name;
  int structureType;
  /// In the order of its structure. Those that we never use are empty.
  std::array<StringRef, 5> features;
};

struct NeedsOfEntryPoint {
  VulkanNeeds vulkan;

  friend bool fromJSON(const json::Value &value, NeedsOfEntryPoint &entry,
                       json::Path path) {
    json::ObjectMapper fields(value, path);
    return fields && fields.map("vulkan", entry.vulkan);
  }
};

struct NeedsOfFile {
  std::vector<NeedsOfEntryPoint> entryPoints;

  friend bool fromJSON(const json::Value &value, NeedsOfFile &file,
                       json::Path path) {
    json::ObjectMapper fields(value, path);
    return fields && fields.map("entryPoints", file.entryPoints);
  }
};

} // namespace

static constexpr KnownExtension knownExtensions[Features::numKnownExtensions] =
    {{"VK_EXT_shader_image_atomic_int64",
      1000234000,
      {"shaderImageInt64Atomics"}},
     {"VK_EXT_fragment_shader_interlock",
      1000251000,
      {"fragmentShaderSampleInterlock", "fragmentShaderPixelInterlock"}},
     {"VK_KHR_shader_maximal_reconvergence",
      1000434000,
      {"shaderMaximalReconvergence"}},
     {"VK_KHR_compute_shader_derivatives",
      1000201000,
      {"computeDerivativeGroupQuads", "computeDerivativeGroupLinear"}},
     {"VK_KHR_cooperative_matrix", 1000506000, {"cooperativeMatrix"}},
     {"VK_EXT_transform_feedback",
      1000028000,
      {"transformFeedback", "geometryStreams"}},
     {"VK_EXT_mesh_shader", 1000328000, {"taskShader", "meshShader"}},
     {"VK_KHR_acceleration_structure", 1000150013, {"accelerationStructure"}},
     {"VK_KHR_ray_query", 1000348013, {"rayQuery"}},
     {"VK_KHR_ray_tracing_pipeline",
      1000347000,
      {"rayTracingPipeline", "", "", "", "rayTraversalPrimitiveCulling"}}};

bool Features::isKnownExtension(StringRef name) {
  return any_of(knownExtensions, [&](const KnownExtension &known) {
    return known.name == name;
  });
}

VkBool32 *Features::find(StringRef name) {
  for (auto [known, structure] : zip_equal(knownExtensions, ofExtensions))
    for (auto [feature, flag] : zip_equal(known.features, structure.flags))
      if (feature == name)
        return &flag;
#define FLAG(version, flag) Case(#flag, &(version).flag)
  return StringSwitch<VkBool32 *>(name)
      .FLAG(v10.features, fragmentStoresAndAtomics)
      .FLAG(v10.features, vertexPipelineStoresAndAtomics)
      .FLAG(v10.features, geometryShader)
      .FLAG(v10.features, tessellationShader)
      .FLAG(v10.features, shaderFloat64)
      .FLAG(v10.features, shaderInt16)
      .FLAG(v10.features, shaderInt64)
      .FLAG(v10.features, shaderStorageImageWriteWithoutFormat)
      .FLAG(v11, storageBuffer16BitAccess)
      .FLAG(v11, storagePushConstant16)
      .FLAG(v11, uniformAndStorageBuffer16BitAccess)
      .FLAG(v11, variablePointers)
      .FLAG(v11, variablePointersStorageBuffer)
      .FLAG(v12, bufferDeviceAddress)
      .FLAG(v12, scalarBlockLayout)
      .FLAG(v12, shaderBufferInt64Atomics)
      .FLAG(v12, shaderFloat16)
      .FLAG(v12, shaderInt8)
      .FLAG(v12, shaderSharedInt64Atomics)
      .FLAG(v12, shaderSubgroupExtendedTypes)
      .FLAG(v12, vulkanMemoryModel)
      .FLAG(v13, computeFullSubgroups)
      .FLAG(v13, shaderIntegerDotProduct)
      .Default(nullptr);
#undef FLAG
}

Error Features::enableReflected(StringRef reflection) {
  Expected<NeedsOfFile> file = json::parse<NeedsOfFile>(reflection);
  if (!file)
    return file.takeError();
  // Our own draws need this, whatever the shaders do.
  v13.dynamicRendering = VK_TRUE;
  for (const NeedsOfEntryPoint &entry : file->entryPoints) {
    apiVersion = entry.vulkan.apiVersion;
    for (StringRef name : entry.vulkan.features) {
      for (const KnownExtension &known : knownExtensions)
        if (is_contained(known.features, name))
          extensions.insert(known.name.str());
      if (VkBool32 *flag = find(name))
        *flag = VK_TRUE;
      else if (name.starts_with("VK_KHR_") || name.starts_with("VK_EXT_"))
        extensions.insert(name.str());
      else if (!name.starts_with("VK_SUBGROUP_FEATURE_"))
        return createStringError("cannot enable the feature " + name);
    }
  }
  return Error::success();
}

void Features::settleExtensions() {
  if (*find("rayQuery") || *find("rayTracingPipeline")) {
    extensions.insert("VK_KHR_acceleration_structure");
    *find("accelerationStructure") = v12.bufferDeviceAddress = VK_TRUE;
  }
  if (extensions.count("VK_KHR_acceleration_structure"))
    extensions.insert("VK_KHR_deferred_host_operations");
  for (auto [known, structure] : zip_equal(knownExtensions, ofExtensions))
    for (auto [feature, flag] : zip_equal(known.features, structure.flags))
      flag &= !feature.empty();
}

VkPhysicalDeviceFeatures2 *Features::link() {
  v10.pNext = nullptr;
  if (apiVersion >= VK_API_VERSION_1_2) {
    v11.pNext = std::exchange(v10.pNext, &v11);
    v12.pNext = std::exchange(v10.pNext, &v12);
  }
  if (apiVersion >= VK_API_VERSION_1_3)
    v13.pNext = std::exchange(v10.pNext, &v13);
  for (auto [known, structure] : zip_equal(knownExtensions, ofExtensions)) {
    structure.structureType = known.structureType;
    if (extensions.count(known.name.str()))
      structure.next = std::exchange(v10.pNext, &structure);
  }
  return &v10;
}

bool runner::fromJSON(const json::Value &value, VulkanNeeds &needs,
                      json::Path path) {
  json::ObjectMapper fields(value, path);
  std::string version;
  uint32_t minor = 0;
  if (!fields || !fields.map("apiVersion", version) ||
      StringRef(version).substr(2).getAsInteger(10, minor))
    return false;
  needs.apiVersion = VK_MAKE_API_VERSION(0, 1, minor, 0);
  return fields.map("features", needs.features);
}
