// Buffers, and the commands that a device has yet to run.

#ifndef HLSLRES_LIB_RUNTIME_KERNELS_QUEUE_H
#define HLSLRES_LIB_RUNTIME_KERNELS_QUEUE_H

#include "Runtime/Vulkan/Device.h"

#include <map>

namespace runner {

struct Buffer {
  ~Buffer();

  VkDevice device;
  VkBuffer handle = VK_NULL_HANDLE;
  VkDeviceMemory memory = VK_NULL_HANDLE;
  size_t size = 0;
  /// Null if only the device sees it.
  char *mapped = nullptr;
};

struct BufferRange {
  Buffer *buffer;
  size_t offset, size;
};

/// Runs its commands in order, and only when it must.
class Queue {
public:
  explicit Queue(const Device &device) : device(device) {}

  /// One that was released earlier, if its size suits.
  llvm::Expected<std::unique_ptr<Buffer>> acquire(size_t size, bool isMapped);
  /// Takes effect once the commands so far have run.
  void release(std::unique_ptr<Buffer> buffer);
  /// A buffer that lasts until the next `finish`. What it holds lasts until the
  /// next `acquire` after that.
  llvm::Expected<BufferRange> borrow(size_t size, bool isMapped);
  /// Likewise.
  llvm::Expected<VkDescriptorSet> borrowSet(VkDescriptorSetLayout layout);

  /// What is recorded next sees all that was before.
  llvm::Expected<VkCommandBuffer> record();
  llvm::Error copy(BufferRange to, BufferRange from);

  /// Runs what is recorded, and waits for it.
  llvm::Error finish();
  /// Finishes if the commands hold on to much. Nothing may be borrowed that the
  /// commands to come need.
  llvm::Error makeRoom();

  /// Of a kernel, in all its sets.
  static constexpr uint32_t maxDescriptors = 256;

private:
  llvm::Error createPools();
  llvm::Expected<std::unique_ptr<Buffer>> createBuffer(size_t size,
                                                       bool isMapped);

  const Device &device;
  VkCommandPool commandPool = VK_NULL_HANDLE;
  VkDescriptorPool descriptorPool = VK_NULL_HANDLE;
  VkCommandBuffer commands = VK_NULL_HANDLE;
  unsigned numRecorded = 0;
  std::vector<std::unique_ptr<Buffer>> released;
  /// By whether they are mapped, and by size.
  std::multimap<std::pair<bool, size_t>, std::unique_ptr<Buffer>> spare;
  size_t releasedBytes = 0, spareBytes = 0;
};

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_KERNELS_QUEUE_H
