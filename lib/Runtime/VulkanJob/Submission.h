// The objects and commands of one job on a Vulkan device.

#ifndef HLSLRES_LIB_RUNTIME_VULKANJOB_SUBMISSION_H
#define HLSLRES_LIB_RUNTIME_VULKANJOB_SUBMISSION_H

#include "Runtime/Job/Job.h"
#include "Runtime/Vulkan/Device.h"

#include <deque>
#include <functional>

namespace runner {

/// Ends the process on an error.
void check(VkResult result);

/// Records and submits one command buffer, and owns what that refers to.
class Submission {
public:
  explicit Submission(const Device &device, bool isTimed = false);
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
  /// The address of a new buffer that starts with `data`.
  VkDeviceAddress upload(std::string data, VkBufferUsageFlags usage,
                         VkBuffer *buffer = nullptr);
  VkDeviceAddress getAddress(VkBuffer buffer) const;

  /// Ends the process if the device lacks `feature`.
  void require(llvm::StringRef feature) const;
  template <typename Function>
  Function load(const char *name) const {
    return reinterpret_cast<Function>(vkGetDeviceProcAddr(device.handle, name));
  }

  /// An image in the general layout, which is filled and read back likewise.
  VkImageView createImage(Resource &resource, VkImageUsageFlags usage);

  /// Records `work` between two timestamps, if `isTimed`.
  void measure(llvm::function_ref<void()> work);
  /// Returns the least time of several runs in seconds, if `isTimed`.
  std::optional<double> submit();

  const Device &device;
  VkCommandBuffer commands;

private:
  VkDeviceMemory allocate(const VkMemoryRequirements &needs,
                          VkMemoryPropertyFlags flags, bool hasAddress = false);
  void fillImage(VkImage image, Resource &resource, VkImageAspectFlags aspect);

  VkQueryPool timestamps = VK_NULL_HANDLE;
  std::vector<std::function<void()>> destructors, imageDownloads;
  std::vector<std::pair<std::string *, void *>> mappings;
  std::deque<std::string> uploads;
};

/// An extension's function, which the loader does not export.
#define LOAD_VULKAN(submission, name) (submission).load<PFN_##name>(#name)

VkFormat getVulkanFormat(const Format &format);

/// Builds the pipeline layout, and binds the descriptors and push constants.
/// It ends the process if a shader has a binding that the job lacks.
VkPipelineLayout bindResources(Submission &submission, Job &job,
                               llvm::ArrayRef<ShaderFile> shaders);

/// Records the commands that build an acceleration structure.
VkAccelerationStructureKHR buildScene(Submission &submission,
                                      const Resource &scene);

void recordRays(Submission &submission, const Job &job, VkPipelineLayout layout,
                const ShaderFile &library);

/// Records the job's work.
void recordShaders(Submission &submission, Job &job, VkPipelineLayout layout,
                   llvm::ArrayRef<ShaderFile> shaders);

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_VULKANJOB_SUBMISSION_H
