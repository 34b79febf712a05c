// Moves buffers and images to the device and back.

#include "Submission.h"

#include "llvm/ADT/STLExtras.h"

#include <cstring>

using namespace runner;

void runner::check(VkResult result) {
  if (llvm::Error error = toError(result, "run the job"))
    fail(toString(std::move(error)));
}

VkFormat runner::getVulkanFormat(const Format &format) {
  if (format.isDepth)
    return VK_FORMAT_D32_SFLOAT;
  // VkFormat lists the types in a fixed order for each number of channels.
  auto [kind, bits] = format.scalar;
  int type = kind == Scalar::Unorm ? -4 : int(kind);
  int extra = format.channels - 1;
  if (bits == 8 && format.channels == 4)
    return VkFormat(VK_FORMAT_R8G8B8A8_UINT + type);
  if (bits <= 16)
    return VkFormat((bits == 8 ? VK_FORMAT_R8_UINT : VK_FORMAT_R16_UINT) +
                    7 * extra + type);
  return VkFormat((bits == 32 ? VK_FORMAT_R32_UINT : VK_FORMAT_R64_UINT) +
                  3 * extra + type);
}

Submission::Submission(const Device &device, bool isTimed) : device(device) {
  VkCommandBufferAllocateInfo info{
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO};
  info.commandPool =
      create(vkCreateCommandPool, vkDestroyCommandPool,
             VkCommandPoolCreateInfo{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                     nullptr, 0, device.queueFamily});
  info.commandBufferCount = 1;
  check(vkAllocateCommandBuffers(device.handle, &info, &commands));
  VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(commands, &begin));
  if (!isTimed)
    return;
  if (!device.hasTimestamps)
    fail("the device has no timer");
  timestamps =
      create(vkCreateQueryPool, vkDestroyQueryPool,
             VkQueryPoolCreateInfo{VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                   nullptr, 0, VK_QUERY_TYPE_TIMESTAMP, 2});
  vkCmdResetQueryPool(commands, timestamps, 0, 2);
}

Submission::~Submission() {
  for (auto &destroy : llvm::reverse(destructors))
    destroy();
}

VkDeviceMemory Submission::allocate(const VkMemoryRequirements &needs,
                                    VkMemoryPropertyFlags flags,
                                    bool hasAddress) {
  llvm::Expected<uint32_t> type = device.findMemoryType(
      needs.memoryTypeBits, flags, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  if (!type)
    fail(toString(type.takeError()));
  VkMemoryAllocateFlagsInfo address{
      VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
      VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  return create(vkAllocateMemory, vkFreeMemory,
                VkMemoryAllocateInfo{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                     hasAddress ? &address : nullptr,
                                     needs.size, *type});
}

VkBuffer Submission::createBuffer(std::string &data, VkBufferUsageFlags usage) {
  if (data.empty())
    fail("a buffer has no data");
  VkBufferCreateInfo info{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO};
  info.size = data.size();
  info.usage = usage;
  VkBuffer buffer = create(vkCreateBuffer, vkDestroyBuffer, info);
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device.handle, buffer, &needs);
  VkDeviceMemory memory =
      allocate(needs,
               VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                   VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
               usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
  check(vkBindBufferMemory(device.handle, buffer, memory, 0));
  void *mapped;
  check(vkMapMemory(device.handle, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
  mappings.emplace_back(&data, mapped);
  return buffer;
}

VkDeviceAddress Submission::getAddress(VkBuffer buffer) const {
  VkBufferDeviceAddressInfo info{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                 nullptr, buffer};
  return vkGetBufferDeviceAddress(device.handle, &info);
}

VkDeviceAddress Submission::upload(std::string data, VkBufferUsageFlags usage,
                                   VkBuffer *buffer) {
  VkBuffer made =
      createBuffer(uploads.emplace_back(std::move(data)),
                   usage | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
  if (buffer)
    *buffer = made;
  return getAddress(made);
}

void Submission::require(llvm::StringRef feature) const {
  if (!device.has(feature))
    fail(llvm::Twine("the job needs ") + feature + ", which '" +
         device.properties.deviceName + "' lacks");
}

void Submission::fillImage(VkImage image, Resource &resource,
                           VkImageAspectFlags aspect) {
  constexpr VkImageLayout layout = VK_IMAGE_LAYOUT_GENERAL;
  // Nothing can be copied to a multisampled image.
  if (resource.shape.isMultisampled) {
    size_t bytes = resource.format.getBytes();
    if (resource.format.scalar.bits != 32)
      fail(resource.name + " needs a 32-bit format");
    for (uint32_t layer = 0; layer < resource.layers; ++layer) {
      VkClearColorValue color{};
      std::memcpy(&color, &resource.data[layer * bytes], bytes);
      VkImageSubresourceRange range{aspect, 0, 1, layer, 1};
      vkCmdClearColorImage(commands, image, layout, &color, 1, &range);
    }
    return;
  }

  std::vector<VkBufferImageCopy> levels;
  for (uint32_t mip = 0; mip < resource.mips; ++mip) {
    VkBufferImageCopy &level = levels.emplace_back();
    level.bufferOffset = resource.getLevelOffset(mip);
    level.imageSubresource = {aspect, mip, 0, resource.layers};
    level.imageExtent = {resource.getExtent(0, mip), resource.getExtent(1, mip),
                         resource.getExtent(2, mip)};
  }
  VkBuffer staging =
      createBuffer(resource.data, VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                      VK_BUFFER_USAGE_TRANSFER_DST_BIT);
  vkCmdCopyBufferToImage(commands, staging, image, layout, levels.size(),
                         levels.data());
  imageDownloads.push_back([=] {
    vkCmdCopyImageToBuffer(commands, image, layout, staging, levels.size(),
                           levels.data());
  });
}

static VkImageViewType getViewType(const Shape &shape) {
  if (shape.isCube)
    return shape.isArray ? VK_IMAGE_VIEW_TYPE_CUBE_ARRAY
                         : VK_IMAGE_VIEW_TYPE_CUBE;
  return VkImageViewType(
      (shape.isArray ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_1D) +
      shape.dimensions - 1);
}

VkImageView Submission::createImage(Resource &resource,
                                    VkImageUsageFlags usage) {
  VkImageCreateInfo info{VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO};
  info.flags = resource.shape.isCube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0;
  info.imageType = VkImageType(resource.shape.dimensions - 1);
  info.format = getVulkanFormat(resource.format);
  info.extent = {resource.size[0], resource.size[1], resource.size[2]};
  info.mipLevels = resource.mips;
  info.arrayLayers = resource.layers;
  info.samples = VkSampleCountFlagBits(resource.samples);
  info.usage =
      usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  VkImage image = create(vkCreateImage, vkDestroyImage, info);
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(device.handle, image, &needs);
  check(vkBindImageMemory(device.handle, image, allocate(needs, 0), 0));

  VkImageAspectFlags aspect = resource.format.isDepth
                                  ? VK_IMAGE_ASPECT_DEPTH_BIT
                                  : VK_IMAGE_ASPECT_COLOR_BIT;
  VkImageMemoryBarrier transition{VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER};
  transition.dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT;
  transition.newLayout = VK_IMAGE_LAYOUT_GENERAL;
  transition.image = image;
  transition.subresourceRange = {aspect, 0, resource.mips, 0, resource.layers};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                       VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0,
                       nullptr, 1, &transition);
  fillImage(image, resource, aspect);

  VkImageViewCreateInfo view{VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO};
  view.image = image;
  view.viewType = getViewType(resource.shape);
  view.format = info.format;
  view.subresourceRange = transition.subresourceRange;
  return create(vkCreateImageView, vkDestroyImageView, view);
}

void Submission::measure(llvm::function_ref<void()> work) {
  constexpr auto stage = VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT;
  waitForWrites(commands);
  if (timestamps)
    vkCmdWriteTimestamp(commands, stage, timestamps, 0);
  work();
  if (timestamps)
    vkCmdWriteTimestamp(commands, stage, timestamps, 1);
}

std::optional<double> Submission::submit() {
  waitForWrites(commands);
  for (auto &download : imageDownloads)
    download();
  waitForWrites(commands);
  check(vkEndCommandBuffer(commands));

  VkSubmitInfo info{VK_STRUCTURE_TYPE_SUBMIT_INFO};
  info.commandBufferCount = 1;
  info.pCommandBuffers = &commands;
  // A driver may compile, and a GPU wake up, during the first runs.
  constexpr unsigned timedRuns = 5;
  std::optional<double> least;
  for (unsigned run = 0; run < (timestamps ? timedRuns : 1); ++run) {
    for (auto [data, mapped] : mappings)
      std::memcpy(mapped, data->data(), data->size());
    check(vkQueueSubmit(device.queue, 1, &info, VK_NULL_HANDLE));
    check(vkQueueWaitIdle(device.queue));
    if (!timestamps)
      continue;
    uint64_t ticks[2];
    check(vkGetQueryPoolResults(
        device.handle, timestamps, 0, 2, sizeof ticks, ticks, sizeof *ticks,
        VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
    double seconds =
        (ticks[1] - ticks[0]) * 1e-9 * device.properties.limits.timestampPeriod;
    least = std::min(least.value_or(seconds), seconds);
  }
  for (auto [data, mapped] : mappings)
    std::memcpy(data->data(), mapped, data->size());
  return least;
}
