// The process's device, and the memory that kernels run on.

#ifndef HLSLRES_LIB_RUNTIME_KERNELS_RUNTIME_H
#define HLSLRES_LIB_RUNTIME_KERNELS_RUNTIME_H

#include "Kernel.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Memory.h"

namespace runner {

/// Memory of the host or of `Runtime::allocate`.
struct Span {
  char *data;
  size_t size;
};

/// Every call takes effect in order. One that changes the host's own memory has
/// done so when it returns; the others may wait until `finish`.
class Runtime {
public:
  /// Calls `work` under a lock. The first call opens the device.
  static llvm::Error with(llvm::function_ref<llvm::Error(Runtime &)> work);

  /// Unless it `isShared`, the host may only compute addresses with it.
  llvm::Expected<void *> allocate(size_t size, bool isShared);
  llvm::Error free(void *address);
  llvm::Error copy(char *to, Span from);

  /// `memory` is by a resource's name, and may have more than the kernel takes.
  llvm::Error launch(const Kernel &kernel, std::array<int64_t, 3> groups,
                     const llvm::StringMap<Span> &memory);

  llvm::Error finish() { return queue.finish(); }
  const Device &getDevice() const { return *device; }

private:
  struct Allocation {
    std::unique_ptr<Buffer> buffer;
    /// Stands for a buffer that is not mapped. Nothing else gets its addresses.
    llvm::sys::OwningMemoryBlock addresses;
  };

  explicit Runtime(std::unique_ptr<Device> opened)
      : device(std::move(opened)), queue(*device) {}

  /// Its buffer is null for the host's memory.
  llvm::Expected<BufferRange> locate(Span span) const;
  /// Where the device finds what `span` holds now: in place, or in a copy.
  llvm::Expected<BufferRange> expose(Span span, size_t alignment);
  llvm::Expected<std::vector<Span>>
  matchResources(const Kernel &kernel, const llvm::StringMap<Span> &memory);

  std::unique_ptr<Device> device;
  Queue queue;
  std::map<char *, Allocation> allocations;
};

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_KERNELS_RUNTIME_H
