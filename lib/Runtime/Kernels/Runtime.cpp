#include "Runtime.h"

#include "llvm/ADT/STLExtras.h"

#include <mutex>

using namespace llvm;
using namespace runner;

Error Runtime::with(function_ref<Error(Runtime &)> work) {
  static std::mutex mutex;
  static Runtime *only = nullptr;
  std::lock_guard guard(mutex);
  if (!only) {
    Expected<std::unique_ptr<Device>> device = Device::open();
    if (!device)
      return device.takeError();
    only = new Runtime(std::move(*device));
  }
  return work(*only);
}

Expected<void *> Runtime::allocate(size_t size, bool isShared) {
  constexpr size_t maxSize = size_t(1) << 40;
  if (size > maxSize)
    return toError(VK_ERROR_OUT_OF_DEVICE_MEMORY,
                   "allocate " + Twine(size) + " bytes");
  Allocation allocation;
  if (Error error = queue.makeRoom())
    return error;
  // An address just past the end must still lead to this buffer.
  if (Error error =
          queue.acquire(size + 4, isShared).moveInto(allocation.buffer))
    return error;
  char *address = allocation.buffer->mapped;
  if (!address) {
    std::error_code problem;
    allocation.addresses =
        sys::OwningMemoryBlock(sys::Memory::allocateMappedMemory(
            allocation.buffer->size, nullptr, /*Flags=*/0, problem));
    if (problem)
      return errorCodeToError(problem);
    address = static_cast<char *>(allocation.addresses.base());
  }
  allocations.emplace(address, std::move(allocation));
  return address;
}

Error Runtime::free(void *address) {
  auto found = allocations.extract(static_cast<char *>(address));
  if (!found)
    return createStringError("what is freed did not come from gpu.alloc");
  queue.release(std::move(found.mapped().buffer));
  return Error::success();
}

Expected<BufferRange> Runtime::locate(Span span) const {
  auto after = allocations.upper_bound(span.data);
  BufferRange range{nullptr, 0, span.size};
  if (after == allocations.begin())
    return range;
  const auto &[start, allocation] = *std::prev(after);
  size_t offset = span.data - start, size = allocation.buffer->size;
  if (offset >= size)
    return range;
  if (span.size > size - offset)
    return createStringError(Twine(span.size) + " bytes at offset " +
                             Twine(offset) + " run past their allocation");
  return BufferRange{allocation.buffer.get(), offset, span.size};
}

Expected<BufferRange> Runtime::expose(Span span, size_t alignment) {
  Expected<BufferRange> own = locate(span);
  if (!own || (own->buffer && own->offset % alignment == 0))
    return own;
  Expected<BufferRange> twin = queue.borrow(span.size, !own->buffer);
  if (!twin)
    return twin;
  if (!own->buffer)
    std::copy_n(span.data, span.size, twin->buffer->mapped);
  else if (Error error = queue.copy(*twin, *own))
    return error;
  return twin;
}

Error Runtime::copy(char *to, Span from) {
  if (Error error = queue.makeRoom())
    return error;
  Expected<BufferRange> target = locate({to, from.size});
  if (!target)
    return target.takeError();
  Expected<BufferRange> source = expose(from, /*alignment=*/1);
  if (!source)
    return source.takeError();
  if (target->buffer)
    return queue.copy(*target, *source);
  BufferRange readable = *source;
  if (!source->buffer->mapped) {
    if (Error error =
            queue.borrow(from.size, /*isMapped=*/true).moveInto(readable))
      return error;
    if (Error error = queue.copy(readable, *source))
      return error;
  }
  if (Error error = queue.finish())
    return error;
  std::copy_n(readable.buffer->mapped + readable.offset, from.size, to);
  return Error::success();
}

/// The memory of each resource. Views with one start get one size, so that they
/// share a copy.
Expected<std::vector<Span>>
Runtime::matchResources(const Kernel &kernel, const StringMap<Span> &memory) {
  const VkPhysicalDeviceLimits &limits = device->properties.limits;
  std::vector<Span> spans;
  for (const KernelResource &resource : kernel.resources) {
    auto refuse = [&](const Twine &why) {
      return createStringError("'" + resource.name + "' of '" + kernel.name +
                               "' " + why);
    };
    auto found = memory.find(resource.name);
    if (found == memory.end())
      return refuse("is given no memory");
    Span span = found->second;
    size_t most = resource.type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
                      ? limits.maxStorageBufferRange
                      : limits.maxUniformBufferRange;
    if (span.size < resource.size || span.size > most)
      return refuse("takes " + Twine(resource.size) + " to " + Twine(most) +
                    " bytes on this device, not " + Twine(span.size));
    for (auto [earlier, other] : zip(spans, kernel.resources)) {
      if (earlier.data == span.data)
        earlier.size = span.size = std::max(earlier.size, span.size);
      else if ((resource.isWritten || other.isWritten) &&
               std::max(span.data, earlier.data) <
                   std::min(span.data + span.size, earlier.data + earlier.size))
        return refuse("overlaps '" + other.name + "', and one is written");
    }
    spans.push_back(span);
  }
  return spans;
}

Error Runtime::launch(const Kernel &kernel, std::array<int64_t, 3> groups,
                      const StringMap<Span> &memory) {
  const VkPhysicalDeviceLimits &limits = device->properties.limits;
  for (auto [count, most] : zip_equal(groups, limits.maxComputeWorkGroupCount))
    if (count < 0 || count > most)
      return createStringError("the device takes 0 to " + Twine(most) +
                               " groups in a row, not " + Twine(count));
  Expected<std::vector<Span>> spans = matchResources(kernel, memory);
  if (!spans || is_contained(groups, 0))
    return spans.takeError();
  if (Error error = queue.makeRoom())
    return error;

  size_t alignment =
      std::max<size_t>({limits.minStorageBufferOffsetAlignment,
                        limits.minUniformBufferOffsetAlignment, 4});
  std::map<char *, BufferRange> exposed, written;
  std::vector<BufferRange> ranges;
  for (auto [resource, span] : zip_equal(kernel.resources, *spans)) {
    auto [entry, isNew] = exposed.try_emplace(span.data);
    if (isNew)
      if (Error error = expose(span, alignment).moveInto(entry->second))
        return error;
    ranges.push_back(entry->second);
    ranges.back().size = memory.lookup(resource.name).size;
    if (resource.isWritten) {
      size_t longest = written[span.data].size;
      written[span.data] = ranges.back();
      written[span.data].size = std::max(longest, ranges.back().size);
    }
  }
  if (Error error = kernel.dispatch(
          queue,
          {uint32_t(groups[0]), uint32_t(groups[1]), uint32_t(groups[2])},
          ranges))
    return error;

  std::vector<std::pair<char *, BufferRange>> forHost;
  for (auto [data, range] : written) {
    BufferRange own = cantFail(locate({data, range.size}));
    if (!own.buffer)
      forHost.emplace_back(data, range);
    else if (own.buffer != range.buffer)
      if (Error error = queue.copy(own, range))
        return error;
  }
  if (Error error = forHost.empty() ? Error::success() : queue.finish())
    return error;
  for (auto [data, range] : forHost)
    std::copy_n(range.buffer->mapped, range.size, data);
  return Error::success();
}
