#include "Kernel.h"

#include "Reflection.h"
#include "llvm/ADT/STLExtras.h"

#include <cstring>

using namespace llvm;
using namespace runner;

Expected<std::unique_ptr<Kernel>>
Kernel::create(const Device &device, StringRef spirv, const json::Value &json) {
  Expected<KernelReflection> reflection = KernelReflection::read(json);
  if (!reflection)
    return reflection.takeError();
  if (Error error = reflection->check(device))
    return error;
  if (!spirv.starts_with("\x03\x02\x23\x07") || spirv.size() % 4 != 0)
    return createStringError("the binary of '" + reflection->name +
                             "' is not SPIR-V");
  std::unique_ptr<Kernel> kernel(new Kernel(device));
  kernel->name = reflection->name;
  kernel->threads = reflection->threads;
  kernel->resources = std::move(reflection->resources);
  if (Error error = kernel->createLayout())
    return error;
  if (Error error = kernel->createPipeline(
          spirv, is_contained(reflection->needs.features, "cooperativeMatrix")))
    return error;
  return kernel;
}

Kernel::~Kernel() {
  vkDestroyPipeline(device.handle, pipeline, nullptr);
  vkDestroyPipelineLayout(device.handle, layout, nullptr);
  for (VkDescriptorSetLayout setLayout : setLayouts)
    vkDestroyDescriptorSetLayout(device.handle, setLayout, nullptr);
}

const KernelResource *Kernel::find(StringRef resource) const {
  for (const KernelResource &candidate : resources)
    if (candidate.name == resource)
      return &candidate;
  return nullptr;
}

Error Kernel::createLayout() {
  constexpr VkShaderStageFlags stage = VK_SHADER_STAGE_COMPUTE_BIT;
  std::vector<std::vector<VkDescriptorSetLayoutBinding>> sets;
  VkPushConstantRange pushed{stage, 0, 0};
  for (const KernelResource &resource : resources) {
    if (!resource.type) {
      pushed.size = alignTo(resource.size, 4);
      continue;
    }
    sets.resize(std::max<size_t>(sets.size(), resource.set + 1));
    sets[resource.set].push_back(
        {uint32_t(resource.binding), *resource.type, 1, stage});
  }
  for (const auto &bindings : sets) {
    VkDescriptorSetLayoutCreateInfo info{
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO};
    info.bindingCount = bindings.size();
    info.pBindings = bindings.data();
    if (Error error =
            toError(vkCreateDescriptorSetLayout(device.handle, &info, nullptr,
                                                &setLayouts.emplace_back()),
                    "lay out the descriptors of '" + name + "'"))
      return error;
  }
  VkPipelineLayoutCreateInfo info{
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
  info.setLayoutCount = setLayouts.size();
  info.pSetLayouts = setLayouts.data();
  info.pushConstantRangeCount = pushed.size != 0;
  info.pPushConstantRanges = &pushed;
  return toError(vkCreatePipelineLayout(device.handle, &info, nullptr, &layout),
                 "lay out the pipeline of '" + name + "'");
}

Error Kernel::createPipeline(StringRef spirv, bool needsFullSubgroups) {
  std::vector<uint32_t> words(spirv.size() / 4);
  std::memcpy(words.data(), spirv.data(), spirv.size());
  VkShaderModuleCreateInfo code{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO};
  code.codeSize = spirv.size();
  code.pCode = words.data();
  VkComputePipelineCreateInfo info{
      VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO};
  info.stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO};
  if (needsFullSubgroups && device.has("computeFullSubgroups"))
    info.stage.flags =
        VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
  info.stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
  info.stage.pName = name.c_str();
  info.layout = layout;
  VkResult result =
      vkCreateShaderModule(device.handle, &code, nullptr, &info.stage.module);
  if (result == VK_SUCCESS)
    result = vkCreateComputePipelines(device.handle, VK_NULL_HANDLE, 1, &info,
                                      nullptr, &pipeline);
  vkDestroyShaderModule(device.handle, info.stage.module, nullptr);
  return toError(result, "create the pipeline of '" + name + "'");
}

Error Kernel::dispatch(Queue &queue, Grid groups,
                       ArrayRef<BufferRange> ranges) const {
  Expected<VkCommandBuffer> commands = queue.record();
  if (!commands)
    return commands.takeError();
  std::vector<VkDescriptorSet> sets;
  for (VkDescriptorSetLayout setLayout : setLayouts)
    if (Error error = queue.borrowSet(setLayout).moveInto(sets.emplace_back()))
      return error;
  for (auto [resource, range] : zip_equal(resources, ranges)) {
    if (!resource.type) {
      vkCmdPushConstants(*commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                         alignTo(resource.size, 4),
                         range.buffer->mapped + range.offset);
      continue;
    }
    // Narrow elements are accessed as words, and no range may be empty.
    VkDescriptorBufferInfo buffer{range.buffer->handle, range.offset,
                                  alignTo(std::max<size_t>(range.size, 1), 4)};
    VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET};
    write.dstSet = sets[resource.set];
    write.dstBinding = resource.binding;
    write.descriptorCount = 1;
    write.descriptorType = *resource.type;
    write.pBufferInfo = &buffer;
    vkUpdateDescriptorSets(device.handle, 1, &write, 0, nullptr);
  }
  constexpr auto point = VK_PIPELINE_BIND_POINT_COMPUTE;
  vkCmdBindPipeline(*commands, point, pipeline);
  if (!sets.empty())
    vkCmdBindDescriptorSets(*commands, point, layout, 0, sets.size(),
                            sets.data(), 0, nullptr);
  vkCmdDispatch(*commands, groups[0], groups[1], groups[2]);
  return Error::success();
}
