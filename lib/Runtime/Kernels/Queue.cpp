#include "Queue.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace runner;

static constexpr unsigned maxCommands = 64;
static constexpr size_t maxIdleBytes = 256 << 20, maxIdleBuffers = 512;

Buffer::~Buffer() {
  vkDestroyBuffer(device, handle, nullptr);
  vkFreeMemory(device, memory, nullptr);
}

Expected<std::unique_ptr<Buffer>> Queue::createBuffer(size_t size,
                                                      bool isMapped) {
  auto check = [&](VkResult result) {
    return toError(result, "allocate " + Twine(size) + " bytes");
  };
  auto buffer = std::make_unique<Buffer>();
  buffer->device = device.handle;
  VkBufferCreateInfo info{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO};
  info.size = buffer->size = size;
  info.usage =
      VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
      VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
  if (Error error =
          check(vkCreateBuffer(device.handle, &info, nullptr, &buffer->handle)))
    return error;
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device.handle, buffer->handle, &needs);
  Expected<uint32_t> type =
      isMapped ? device.findMemoryType(needs.memoryTypeBits,
                                       VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                           VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                                       VK_MEMORY_PROPERTY_HOST_CACHED_BIT)
               : device.findMemoryType(needs.memoryTypeBits, 0,
                                       VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  if (!type)
    return type.takeError();
  VkMemoryAllocateInfo wish{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr,
                            needs.size, *type};
  VkResult result =
      vkAllocateMemory(device.handle, &wish, nullptr, &buffer->memory);
  if (result == VK_SUCCESS)
    result =
        vkBindBufferMemory(device.handle, buffer->handle, buffer->memory, 0);
  if (result == VK_SUCCESS && isMapped)
    result = vkMapMemory(device.handle, buffer->memory, 0, VK_WHOLE_SIZE, 0,
                         reinterpret_cast<void **>(&buffer->mapped));
  if (Error error = check(result))
    return error;
  return buffer;
}

Expected<std::unique_ptr<Buffer>> Queue::acquire(size_t size, bool isMapped) {
  // Eight sizes between two powers of two, so that buffers are found again.
  size = alignTo(std::max<size_t>(size, 1),
                 std::max<size_t>(bit_floor(size) / 8, 256));
  if (auto found = spare.extract({isMapped, size})) {
    spareBytes -= size;
    return std::move(found.mapped());
  }
  if (spareBytes > maxIdleBytes || spare.size() > maxIdleBuffers) {
    spare.clear();
    spareBytes = 0;
  }
  return createBuffer(size, isMapped);
}

void Queue::release(std::unique_ptr<Buffer> buffer) {
  releasedBytes += buffer->size;
  released.push_back(std::move(buffer));
}

Expected<BufferRange> Queue::borrow(size_t size, bool isMapped) {
  Expected<std::unique_ptr<Buffer>> buffer = acquire(size, isMapped);
  if (!buffer)
    return buffer.takeError();
  BufferRange range{buffer->get(), 0, size};
  release(std::move(*buffer));
  return range;
}

Error Queue::createPools() {
  VkDescriptorPoolSize sizes[] = {
      {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, maxCommands * maxDescriptors},
      {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, maxCommands * maxDescriptors}};
  VkDescriptorPoolCreateInfo descriptors{
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO};
  descriptors.maxSets =
      maxCommands *
      std::min(device.properties.limits.maxBoundDescriptorSets, maxDescriptors);
  descriptors.poolSizeCount = std::size(sizes);
  descriptors.pPoolSizes = sizes;
  VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
  pool.queueFamilyIndex = device.queueFamily;
  VkResult result = vkCreateDescriptorPool(device.handle, &descriptors, nullptr,
                                           &descriptorPool);
  if (result == VK_SUCCESS)
    result = vkCreateCommandPool(device.handle, &pool, nullptr, &commandPool);
  VkCommandBufferAllocateInfo one{
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, commandPool,
      VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  if (result == VK_SUCCESS)
    result = vkAllocateCommandBuffers(device.handle, &one, &commands);
  return toError(result, "create a command buffer");
}

Expected<VkDescriptorSet> Queue::borrowSet(VkDescriptorSetLayout layout) {
  VkDescriptorSetAllocateInfo info{
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, descriptorPool,
      1, &layout};
  VkDescriptorSet set;
  if (Error error =
          toError(vkAllocateDescriptorSets(device.handle, &info, &set),
                  "allocate descriptors"))
    return error;
  return set;
}

Expected<VkCommandBuffer> Queue::record() {
  if (!commands)
    if (Error error = createPools())
      return error;
  VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                 nullptr,
                                 VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  if (numRecorded++ > 0)
    waitForWrites(commands);
  else if (Error error = toError(vkBeginCommandBuffer(commands, &begin),
                                 "record commands"))
    return error;
  return commands;
}

Error Queue::copy(BufferRange to, BufferRange from) {
  if (from.size == 0)
    return Error::success();
  if (Error error = record().takeError())
    return error;
  VkBufferCopy region{from.offset, to.offset, from.size};
  vkCmdCopyBuffer(commands, from.buffer->handle, to.buffer->handle, 1, &region);
  return Error::success();
}

Error Queue::finish() {
  VkResult result = VK_SUCCESS;
  if (std::exchange(numRecorded, 0) > 0) {
    waitForWrites(commands);
    VkSubmitInfo info{VK_STRUCTURE_TYPE_SUBMIT_INFO};
    info.commandBufferCount = 1;
    info.pCommandBuffers = &commands;
    result = vkEndCommandBuffer(commands);
    if (result == VK_SUCCESS)
      result = vkQueueSubmit(device.queue, 1, &info, VK_NULL_HANDLE);
    if (result == VK_SUCCESS)
      result = vkQueueWaitIdle(device.queue);
    vkResetCommandPool(device.handle, commandPool, 0);
    vkResetDescriptorPool(device.handle, descriptorPool, 0);
  }
  spareBytes += std::exchange(releasedBytes, 0);
  for (std::unique_ptr<Buffer> &buffer : released) {
    std::pair key(buffer->mapped != nullptr, buffer->size);
    spare.emplace(key, std::move(buffer));
  }
  released.clear();
  return toError(result, "run the kernels");
}

Error Queue::makeRoom() {
  bool isFull = numRecorded >= maxCommands || releasedBytes > maxIdleBytes ||
                released.size() > maxIdleBuffers;
  return isFull ? finish() : Error::success();
}
