// A compute pipeline, and what its reflection says that it takes.

#ifndef HLSLRES_LIB_RUNTIME_KERNELS_KERNEL_H
#define HLSLRES_LIB_RUNTIME_KERNELS_KERNEL_H

#include "Queue.h"

namespace runner {

struct KernelMember {
  std::string name;
  uint64_t offset, size;
};

/// A buffer, a counter, or the push constants.
struct KernelResource {
  std::string name;
  /// Empty for push constants.
  std::optional<VkDescriptorType> type;
  uint64_t set = 0, binding = 0;
  bool isWritten = false;
  /// Of a constant buffer.
  uint64_t size = 0;
  std::vector<KernelMember> members;
};

using Grid = std::array<uint32_t, 3>;

class Kernel {
public:
  /// Refuses a shader that needs more than the device has.
  static llvm::Expected<std::unique_ptr<Kernel>>
  create(const Device &device, llvm::StringRef spirv,
         const llvm::json::Value &reflection);
  ~Kernel();

  const KernelResource *find(llvm::StringRef resource) const;

  /// `ranges` has an entry for each of `resources`.
  llvm::Error dispatch(Queue &queue, Grid groups,
                       llvm::ArrayRef<BufferRange> ranges) const;

  std::string name;
  Grid threads;
  std::vector<KernelResource> resources;

private:
  explicit Kernel(const Device &device) : device(device) {}
  llvm::Error createLayout();
  llvm::Error createPipeline(llvm::StringRef spirv, bool needsFullSubgroups);

  const Device &device;
  std::vector<VkDescriptorSetLayout> setLayouts;
  VkPipelineLayout layout = VK_NULL_HANDLE;
  VkPipeline pipeline = VK_NULL_HANDLE;
};

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_KERNELS_KERNEL_H
