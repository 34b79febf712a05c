#include "Features.h"

#include "Runtime/Job/Job.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace runner;

static StringMap<VkBool32 *> nameFlags(ReflectedFeatures &all) {
  VkPhysicalDeviceFeatures &v10 = all.v10;
  VkPhysicalDeviceVulkan11Features &v11 = all.v11;
  VkPhysicalDeviceVulkan12Features &v12 = all.v12;
#define FLAG(version, name)                                                    \
  {                                                                            \
    #name, &(version).name                                                     \
  }
  return {FLAG(v10, fragmentStoresAndAtomics),
          FLAG(v10, vertexPipelineStoresAndAtomics),
          FLAG(v10, shaderFloat64),
          FLAG(v10, shaderInt16),
          FLAG(v10, shaderInt64),
          FLAG(v10, shaderStorageImageWriteWithoutFormat),
          FLAG(v11, storageBuffer16BitAccess),
          FLAG(v12, scalarBlockLayout),
          FLAG(v12, shaderBufferInt64Atomics),
          FLAG(v12, shaderFloat16),
          FLAG(v12, shaderSharedInt64Atomics),
          FLAG(v12, shaderSubgroupExtendedTypes)};
#undef FLAG
}

ReflectedFeatures::ReflectedFeatures(StringRef path) {
  auto file = MemoryBuffer::getFile(path);
  if (!file)
    fail("cannot read " + path);
  json::Value reflection = cantFail(json::parse((*file)->getBuffer()));
  StringMap<VkBool32 *> flags = nameFlags(*this);
  for (json::Value &entry :
       *reflection.getAsObject()->getArray("entryPoints")) {
    json::Object &needs = *entry.getAsObject()->getObject("vulkan");
    apiVersion = VK_MAKE_API_VERSION(
        0, 1, needs.getString("apiVersion")->back() - '0', 0);
    for (json::Value &feature : *needs.getArray("features")) {
      StringRef name = *feature.getAsString();
      if (VkBool32 *flag = flags.lookup(name))
        *flag = VK_TRUE;
      else if (name.starts_with("VK_KHR_") || name.starts_with("VK_EXT_"))
        extensions.insert(name.str());
      else if (!name.starts_with("VK_SUBGROUP_FEATURE_"))
        fail("cannot enable the feature " + name);
    }
  }
}
