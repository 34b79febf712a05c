// Builds acceleration structures.

#include "Submission.h"

#include <cstring>

using namespace llvm;
using namespace runner;

namespace {

/// What goes into one structure, of either level.
struct Contents {
  VkAccelerationStructureGeometryKHR &add(VkGeometryTypeKHR type,
                                          size_t count) {
    counts.push_back(count);
    geometries.push_back(
        {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR, nullptr, type});
    return geometries.back();
  }

  std::vector<VkAccelerationStructureGeometryKHR> geometries;
  std::vector<uint32_t> counts;
};

} // namespace

template <typename Item>
static VkDeviceOrHostAddressConstKHR
uploadInput(Submission &submission, const std::vector<Item> &items) {
  std::string bytes(reinterpret_cast<const char *>(items.data()),
                    items.size() * sizeof(Item));
  // A buffer cannot be empty, as a scene can.
  bytes.push_back(0);
  return {submission.upload(
      std::move(bytes),
      VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR)};
}

static VkAccelerationStructureKHR build(Submission &submission,
                                        VkAccelerationStructureTypeKHR level,
                                        const Contents &contents) {
  VkAccelerationStructureBuildGeometryInfoKHR work{
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR, nullptr,
      level};
  work.geometryCount = contents.geometries.size();
  work.pGeometries = contents.geometries.data();
  VkAccelerationStructureBuildSizesInfoKHR sizes{
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
  LOAD_VULKAN(submission, vkGetAccelerationStructureBuildSizesKHR)(
      submission.device.handle, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR,
      &work, contents.counts.data(), &sizes);

  VkAccelerationStructureCreateInfoKHR info{
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR};
  info.type = level;
  info.size = sizes.accelerationStructureSize;
  submission.upload(std::string(info.size, 0),
                    VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR,
                    &info.buffer);
  work.dstAccelerationStructure = submission.create(
      LOAD_VULKAN(submission, vkCreateAccelerationStructureKHR),
      LOAD_VULKAN(submission, vkDestroyAccelerationStructureKHR), info);
  constexpr uint64_t greatestAlignment = 256;
  work.scratchData.deviceAddress =
      alignTo(submission.upload(
                  std::string(sizes.buildScratchSize + greatestAlignment, 0),
                  VK_BUFFER_USAGE_STORAGE_BUFFER_BIT),
              greatestAlignment);

  std::vector<VkAccelerationStructureBuildRangeInfoKHR> ranges;
  ranges.reserve(contents.counts.size());
  for (uint32_t count : contents.counts)
    ranges.push_back({count});
  const VkAccelerationStructureBuildRangeInfoKHR *first = ranges.data();
  LOAD_VULKAN(submission, vkCmdBuildAccelerationStructuresKHR)(
      submission.commands, 1, &work, &first);
  waitForWrites(submission.commands);
  return work.dstAccelerationStructure;
}

static VkDeviceAddress buildObject(Submission &submission,
                                   ArrayRef<Geometry> geometries) {
  Contents contents;
  for (const Geometry &geometry : geometries) {
    auto &added =
        contents.add(geometry.isProcedural ? VK_GEOMETRY_TYPE_AABBS_KHR
                                           : VK_GEOMETRY_TYPE_TRIANGLES_KHR,
                     geometry.getCount());
    added.flags = VK_GEOMETRY_NO_DUPLICATE_ANY_HIT_INVOCATION_BIT_KHR |
                  (geometry.isOpaque ? VK_GEOMETRY_OPAQUE_BIT_KHR : 0);
    VkDeviceOrHostAddressConstKHR data =
        uploadInput(submission, geometry.coordinates);
    if (geometry.isProcedural)
      added.geometry.aabbs = {
          VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR,
          nullptr, data, 6 * sizeof(float)};
    else
      added.geometry.triangles = {
          VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
          nullptr,
          VK_FORMAT_R32G32B32_SFLOAT,
          data,
          3 * sizeof(float),
          uint32_t(3 * geometry.getCount() - 1),
          VK_INDEX_TYPE_NONE_KHR};
  }
  VkAccelerationStructureDeviceAddressInfoKHR info{
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR, nullptr,
      build(submission, VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
            contents)};
  return LOAD_VULKAN(submission, vkGetAccelerationStructureDeviceAddressKHR)(
      submission.device.handle, &info);
}

VkAccelerationStructureKHR runner::buildScene(Submission &submission,
                                              const Resource &scene) {
  submission.require("accelerationStructure");
  std::vector<VkAccelerationStructureInstanceKHR> instances;
  for (const Instance &instance : scene.instances) {
    VkAccelerationStructureInstanceKHR &added = instances.emplace_back();
    std::memcpy(added.transform.matrix, instance.transform,
                sizeof instance.transform);
    added.instanceCustomIndex = instance.id;
    added.mask = instance.mask;
    added.instanceShaderBindingTableRecordOffset = instance.firstHitGroup;
    added.accelerationStructureReference =
        buildObject(submission, instance.geometries);
  }
  Contents contents;
  contents.add(VK_GEOMETRY_TYPE_INSTANCES_KHR, instances.size())
      .geometry.instances = {
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
      nullptr, VK_FALSE, uploadInput(submission, instances)};
  return build(submission, VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR,
               contents);
}
