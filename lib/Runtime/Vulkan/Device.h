// A Vulkan device, and the objects and commands of one job on it.

#ifndef HLSLRES_LIB_RUNTIME_VULKAN_DEVICE_H
#define HLSLRES_LIB_RUNTIME_VULKAN_DEVICE_H

#include "Features.h"
#include "Runtime/Job/Job.h"

#include <vulkan/vulkan.h>

#include <functional>

namespace runner {

void check(VkResult result);

/// The first device. Under validation, a warning or error of Khronos' layer
/// ends the process.
struct Device {
  /// With every feature that it has.
  explicit Device(bool validate);
  /// With just these, under validation.
  explicit Device(const ReflectedFeatures &features);

  VkPhysicalDevice physical;
  VkDevice handle;
};

/// Records and submits one command buffer, and owns what that refers to.
class Submission {
public:
  explicit Submission(const Device &device);
  Submission(const Submission &) = delete;
  ~Submission();

  /// Calls a `vkCreate...` function, and `destroy` when the job is over.
  template <typename Info, typename Handle>
  Handle create(VkResult (*make)(VkDevice, const Info *,
                                 const VkAllocationCallbacks *, Handle *),
                void (*destroy)(VkDevice, Handle,
                                const VkAllocationCallbacks *),
                const Info &info) {
    Handle handle;
    check(make(device.handle, &info, nullptr, &handle));
    return own(handle, destroy);
  }

  template <typename Handle>
  Handle own(Handle handle,
             void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks *)) {
    destructors.push_back([=] { destroy(device.handle, handle, nullptr); });
    return handle;
  }

  /// A buffer that starts with `data`, and is copied back there by `submit`.
  VkBuffer createBuffer(std::string &data, VkBufferUsageFlags usage);
  /// An image in the general layout, which is filled and read back likewise.
  VkImageView createImage(Resource &resource, VkImageUsageFlags usage);

  void barrier();
  void submit();

  const Device &device;
  VkCommandBuffer commands;

private:
  VkDeviceMemory allocate(const VkMemoryRequirements &needs,
                          VkMemoryPropertyFlags flags);
  void fillImage(VkImage image, Resource &resource, VkImageAspectFlags aspect);

  std::vector<std::function<void()>> destructors, imageDownloads;
  std::vector<std::pair<std::string *, void *>> mappings;
};

VkFormat getVulkanFormat(const Format &format);

/// Builds the pipeline layout, and binds the descriptors and push constants.
VkPipelineLayout bindResources(Submission &submission, Job &job);

/// Records the job's dispatch or draw.
void recordShaders(Submission &submission, Job &job, VkPipelineLayout layout,
                   llvm::ArrayRef<llvm::StringRef> paths);

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_VULKAN_DEVICE_H
