// What a reflection file tells an application to enable, and nothing more.

#ifndef HLSLRES_LIB_RUNTIME_VULKAN_FEATURES_H
#define HLSLRES_LIB_RUNTIME_VULKAN_FEATURES_H

#include "llvm/ADT/StringRef.h"

#include <vulkan/vulkan.h>

#include <set>

namespace runner {

struct ReflectedFeatures {
  explicit ReflectedFeatures(llvm::StringRef path);
  ReflectedFeatures(const ReflectedFeatures &) = delete;

  uint32_t apiVersion = VK_API_VERSION_1_0;
  VkPhysicalDeviceFeatures v10{};
  VkPhysicalDeviceVulkan12Features v12{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan11Features v11{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &v12};
  std::set<std::string> extensions;
};

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_VULKAN_FEATURES_H
