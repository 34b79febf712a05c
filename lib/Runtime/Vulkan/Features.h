// Vulkan's features, by the names that reflection gives them.

#ifndef HLSLRES_LIB_RUNTIME_VULKAN_FEATURES_H
#define HLSLRES_LIB_RUNTIME_VULKAN_FEATURES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/JSON.h"

#include <vulkan/vulkan.h>

#include <array>
#include <set>

namespace runner {

struct Features {
  /// The structure of an extension's features, which older headers may lack.
  struct OfExtension {
    int structureType;
    void *next;
    VkBool32 flags[5];
  };
  static constexpr size_t numKnownExtensions = 10;
  static bool isKnownExtension(llvm::StringRef name);

  /// Null for a name that is not known.
  VkBool32 *find(llvm::StringRef name);

  /// Sets the version and the features that a reflection file asks for.
  llvm::Error enableReflected(llvm::StringRef reflection);

  /// Adds what the extensions need, and drops their features that we never use.
  void settleExtensions();

  /// Chains the structures that the version and the extensions have.
  VkPhysicalDeviceFeatures2 *link();

  uint32_t apiVersion = VK_API_VERSION_1_0;
  std::set<std::string> extensions;
  VkPhysicalDeviceFeatures2 v10{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  VkPhysicalDeviceVulkan11Features v11{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES};
  VkPhysicalDeviceVulkan12Features v12{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan13Features v13{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  std::array<OfExtension, numKnownExtensions> ofExtensions{};
};

/// What an entry point's reflection says that it needs of Vulkan.
struct VulkanNeeds {
  uint32_t apiVersion;
  std::vector<std::string> features;
};

bool fromJSON(const llvm::json::Value &value, VulkanNeeds &needs,
              llvm::json::Path path);

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_VULKAN_FEATURES_H
