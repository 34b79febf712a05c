// Finds and opens a Vulkan device.

#ifndef HLSLRES_LIB_RUNTIME_VULKAN_DEVICE_H
#define HLSLRES_LIB_RUNTIME_VULKAN_DEVICE_H

#include "Features.h"

#include "llvm/Support/Error.h"

#include <memory>
#include <vector>

namespace runner {

/// Success, or an error that says what could not be done.
llvm::Error toError(VkResult result, const llvm::Twine &action);

/// Records a barrier, after which commands and the host see all earlier writes.
void waitForWrites(VkCommandBuffer commands);

/// VkCooperativeMatrixPropertiesKHR, which older headers lack.
struct MatrixProperties {
  int structureType = 1000506001;
  void *next = nullptr;
  uint32_t m, n, k;
  /// The KHR enumerations have the same numbers.
  VkComponentTypeNV aType, bType, cType, resultType;
  VkBool32 saturates;
  VkScopeNV scope;
};

struct DeviceOptions {
  /// Takes each warning and error of Khronos' validation layer, if it is set.
  void (*onValidationMessage)(const char *text) = nullptr;
  /// Enables these, and not every feature that the device has.
  const Features *onlyFeatures = nullptr;
};

/// It lasts as long as the process, since a driver's threads outlive `main`.
struct Device {
  /// Takes the first device whose name holds `$HLSLRES_VULKAN_DEVICE`; of
  /// several, a discrete GPU before an integrated one, and that before a CPU.
  static llvm::Expected<std::unique_ptr<Device>>
  open(const DeviceOptions &options = {});

  /// Whether it has a feature, extension or subgroup bit that reflection names.
  bool has(llvm::StringRef feature) const;

  /// Of the types in `allowed` with all of `flags`, one that has `preferred`
  /// too if there is one.
  llvm::Expected<uint32_t>
  findMemoryType(uint32_t allowed, VkMemoryPropertyFlags flags,
                 VkMemoryPropertyFlags preferred = 0) const;

  VkPhysicalDevice physical;
  VkDevice handle;
  VkQueue queue;
  uint32_t queueFamily;
  bool hasTimestamps;
  VkPhysicalDeviceProperties properties;
  VkPhysicalDeviceSubgroupProperties subgroups{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
  Features features;
  std::vector<MatrixProperties> matrixProducts;
};

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_VULKAN_DEVICE_H
