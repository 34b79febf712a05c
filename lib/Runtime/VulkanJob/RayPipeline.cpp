// Creates a ray-tracing pipeline and its shader tables, and records its work.

#include "Stage.h"

using namespace llvm;
using namespace runner;

namespace {

class RayPipeline {
public:
  RayPipeline(Submission &submission, const Job &job, const ShaderFile &library)
      : submission(submission), job(job), library(library) {
    VkPhysicalDeviceProperties2 all{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &limits};
    vkGetPhysicalDeviceProperties2(submission.device.physical, &all);
  }

  void addGroup(const ShaderRecord &record, VkShaderStageFlagBits stage) {
    VkRayTracingShaderGroupCreateInfoKHR group{
        VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR};
    group.generalShader = addStage(record.main, stage);
    group.closestHitShader = VK_SHADER_UNUSED_KHR;
    group.anyHitShader =
        addStage(record.anyHit, VK_SHADER_STAGE_ANY_HIT_BIT_KHR);
    group.intersectionShader =
        addStage(record.intersection, VK_SHADER_STAGE_INTERSECTION_BIT_KHR);
    if (stage == VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR) {
      std::swap(group.generalShader, group.closestHitShader);
      group.type =
          record.intersection.empty()
              ? VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR
              : VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR;
    }
    groups.push_back(group);
  }

  void bind(VkPipelineLayout layout) {
    VkRayTracingPipelineCreateInfoKHR info{
        VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR};
    info.stageCount = infos.size();
    info.pStages = infos.data();
    info.groupCount = groups.size();
    info.pGroups = groups.data();
    info.maxPipelineRayRecursionDepth = limits.maxRayRecursionDepth;
    info.layout = layout;
    check(LOAD_VULKAN(submission, vkCreateRayTracingPipelinesKHR)(
        submission.device.handle, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info,
        nullptr, &pipeline));
    vkCmdBindPipeline(submission.commands,
                      VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR,
                      submission.own(pipeline, vkDestroyPipeline));
  }

  /// The tables are made in the order in which their groups were added.
  VkStridedDeviceAddressRegionKHR createTable(ArrayRef<ShaderRecord> records) {
    if (records.empty())
      return {};
    size_t handleSize = limits.shaderGroupHandleSize, stride = 0;
    for (const ShaderRecord &record : records)
      stride =
          std::max<size_t>(stride, alignTo(handleSize + record.data.size(),
                                           limits.shaderGroupHandleAlignment));
    std::string table(stride * records.size(), 0);
    for (auto [index, record] : enumerate(records)) {
      char *row = &table[index * stride];
      check(LOAD_VULKAN(submission, vkGetRayTracingShaderGroupHandlesKHR)(
          submission.device.handle, pipeline, nextGroup++, 1, handleSize, row));
      copy(record.data, row + handleSize);
    }
    return {
        submission.upload(table, VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR),
        stride, table.size()};
  }

private:
  uint32_t addStage(StringRef name, VkShaderStageFlagBits stage) {
    if (name.empty())
      return VK_SHADER_UNUSED_KHR;
    infos.push_back(
        stages.emplace_back(submission, job, library, stage, name).info);
    return infos.size() - 1;
  }

  Submission &submission;
  const Job &job;
  const ShaderFile &library;
  VkPhysicalDeviceRayTracingPipelinePropertiesKHR limits{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR};
  std::deque<Stage> stages;
  std::vector<VkPipelineShaderStageCreateInfo> infos;
  std::vector<VkRayTracingShaderGroupCreateInfoKHR> groups;
  VkPipeline pipeline = VK_NULL_HANDLE;
  uint32_t nextGroup = 0;
};

} // namespace

void runner::recordRays(Submission &submission, const Job &job,
                        VkPipelineLayout layout, const ShaderFile &library) {
  ShaderRecord generation{job.rays.generation};
  for (const Resource &resource : job.resources)
    if (resource.kind == Kind::ShaderRecord)
      generation.data = resource.data;
  const std::pair<ArrayRef<ShaderRecord>, VkShaderStageFlagBits> tables[] = {
      {generation, VK_SHADER_STAGE_RAYGEN_BIT_KHR},
      {job.rays.misses, VK_SHADER_STAGE_MISS_BIT_KHR},
      {job.rays.hitGroups, VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR},
      {job.rays.callables, VK_SHADER_STAGE_CALLABLE_BIT_KHR}};

  RayPipeline pipeline(submission, job, library);
  for (auto [records, stage] : tables)
    for (const ShaderRecord &record : records)
      pipeline.addGroup(record, stage);
  pipeline.bind(layout);
  SmallVector<VkStridedDeviceAddressRegionKHR, 4> regions;
  for (ArrayRef<ShaderRecord> records : make_first_range(tables))
    regions.push_back(pipeline.createTable(records));
  submission.measure([&] {
    LOAD_VULKAN(submission, vkCmdTraceRaysKHR)(
        submission.commands, &regions[0], &regions[1], &regions[2], &regions[3],
        job.groups[0], job.groups[1], job.groups[2]);
  });
}
