// Makes descriptors of a job's resources, and the layout that holds them.

#include "ShaderModule.h"
#include "Submission.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include <map>
#include <tuple>

using namespace llvm;
using namespace runner;

namespace {

struct Descriptor {
  VkDescriptorType type;
  VkDescriptorBufferInfo buffer;
  VkBufferView texels;
  VkDescriptorImageInfo image;
  VkAccelerationStructureKHR scene;
};

/// By set, binding and array element.
using Descriptors =
    std::map<std::tuple<uint32_t, uint32_t, uint32_t>, Descriptor>;

struct Layout {
  std::vector<std::map<uint32_t, VkDescriptorSetLayoutBinding>> sets;
  std::vector<VkPushConstantRange> pushRanges;

  void add(uint32_t set, const VkDescriptorSetLayoutBinding &binding) {
    sets.resize(std::max<size_t>(sets.size(), set + 1));
    sets[set][binding.binding] = binding;
  }
};

} // namespace

static VkSampler createSampler(Submission &submission,
                               const SamplerState &state) {
  VkSamplerCreateInfo info{VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
  info.minFilter = VkFilter(state.minFilter);
  info.magFilter = VkFilter(state.magFilter);
  info.mipmapMode = VkSamplerMipmapMode(state.mipFilter);
  info.addressModeU = VkSamplerAddressMode(state.address[0]);
  info.addressModeV = VkSamplerAddressMode(state.address[1]);
  info.addressModeW = VkSamplerAddressMode(state.address[2]);
  info.compareEnable = state.comparison.has_value();
  info.compareOp = VkCompareOp(state.comparison.value_or(SamplerState::Never));
  info.minLod = state.minLod;
  info.maxLod = state.maxLod;
  info.mipLodBias = state.bias;
  return submission.create(vkCreateSampler, vkDestroySampler, info);
}

static Descriptor describeBuffer(Submission &submission, std::string &data,
                                 bool isUniform) {
  VkBuffer buffer = submission.createBuffer(
      data, isUniform ? VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT
                      : VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
  return {isUniform ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                    : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
          {buffer, 0, VK_WHOLE_SIZE}};
}

/// A texture and a sampler may both go into one descriptor.
static void describe(Submission &submission, Resource &resource,
                     Descriptor &descriptor) {
  bool writable = resource.isWritable;
  switch (resource.kind) {
  case Kind::TypedBuffer: {
    VkBufferViewCreateInfo info{VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO};
    info.buffer = submission.createBuffer(
        resource.data, writable ? VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT
                                : VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT);
    info.format = getVulkanFormat(resource.format);
    info.range = VK_WHOLE_SIZE;
    descriptor.type = writable ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                               : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    descriptor.texels =
        submission.create(vkCreateBufferView, vkDestroyBufferView, info);
    break;
  }
  case Kind::Texture:
    descriptor.type = writable ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                               : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    descriptor.image.imageLayout = VK_IMAGE_LAYOUT_GENERAL;
    descriptor.image.imageView =
        submission.createImage(resource, writable ? VK_IMAGE_USAGE_STORAGE_BIT
                                                  : VK_IMAGE_USAGE_SAMPLED_BIT);
    break;
  case Kind::AccelerationStructure:
    descriptor.type = VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
    descriptor.scene = buildScene(submission, resource);
    break;
  case Kind::Sampler:
    descriptor.type = VK_DESCRIPTOR_TYPE_SAMPLER;
    descriptor.image.sampler = createSampler(submission, resource.sampler);
    break;
  default:
    descriptor = describeBuffer(submission, resource.data,
                                resource.kind == Kind::ConstantBuffer);
  }
  if (descriptor.image.sampler && descriptor.image.imageView)
    descriptor.type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

static void passAddress(Submission &submission, Job &job, Resource &buffer) {
  submission.require("bufferDeviceAddress");
  VkDeviceAddress address = submission.getAddress(submission.createBuffer(
      buffer.data, VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT));
  for (Resource &holder : job.resources)
    if (holder.name == buffer.addressHolder &&
        holder.data.size() >= sizeof address)
      return Scalar{Scalar::Unsigned, 64}.store(holder.data.data(), address);
  fail("no resource named " + buffer.addressHolder +
       " has room for an address");
}

static Descriptors createDescriptors(Submission &submission, Job &job) {
  Descriptors descriptors;
  for (Resource &resource : job.resources) {
    if (!resource.registerClass || resource.kind == Kind::PushConstants ||
        resource.kind == Kind::ShaderRecord)
      continue;
    if (!resource.addressHolder.empty()) {
      passAddress(submission, job, resource);
      continue;
    }
    describe(submission, resource,
             descriptors[{resource.set, resource.binding, resource.element}]);
    if (resource.counterBinding)
      descriptors[{resource.set, *resource.counterBinding, resource.element}] =
          describeBuffer(submission, resource.counter, /*isUniform=*/false);
  }
  return descriptors;
}

static Layout inferLayout(const Job &job, const Descriptors &descriptors) {
  Layout layout;
  for (const auto &[place, descriptor] : descriptors) {
    auto [set, binding, element] = place;
    layout.add(set,
               {binding, descriptor.type, element + 1, VK_SHADER_STAGE_ALL});
  }
  for (const Resource &resource : job.resources)
    if (resource.kind == Kind::PushConstants)
      layout.pushRanges.push_back(
          {VK_SHADER_STAGE_ALL, 0, uint32_t(resource.data.size())});
  return layout;
}

static VkShaderStageFlags parseStages(StringRef names) {
  VkShaderStageFlags stages = 0;
  for (StringRef name : split(names, ',')) {
    auto stage =
        StringSwitch<VkShaderStageFlags>(name)
            .Case("vertex", VK_SHADER_STAGE_VERTEX_BIT)
            .Case("hull", VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT)
            .Case("domain", VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT)
            .Case("geometry", VK_SHADER_STAGE_GEOMETRY_BIT)
            .Case("amplification", VK_SHADER_STAGE_TASK_BIT_EXT)
            .Case("mesh", VK_SHADER_STAGE_MESH_BIT_EXT)
            .Case("pixel", VK_SHADER_STAGE_FRAGMENT_BIT)
            .Case("compute", VK_SHADER_STAGE_COMPUTE_BIT)
            .Case("all", VK_SHADER_STAGE_ALL)
            .Default(0);
    if (!stage)
      fail("unknown stage '" + name + "'");
    stages |= stage;
  }
  return stages;
}

static Layout parseLayout(ArrayRef<LayoutEntry> entries) {
  // In the order of VkDescriptorType.
  static constexpr StringRef types[] = {
      "sampler",        "combined_image_sampler", "sampled_image",
      "storage_image",  "uniform_texel_buffer",   "storage_texel_buffer",
      "uniform_buffer", "storage_buffer"};
  Layout layout;
  for (const LayoutEntry &entry : entries) {
    VkShaderStageFlags stages = parseStages(entry.stages);
    if (entry.type.empty()) {
      layout.pushRanges.push_back({stages, entry.offset, entry.size});
      continue;
    }
    const StringRef *type = find(types, entry.type);
    if (type == std::end(types))
      fail("unknown descriptor type '" + entry.type + "'");
    layout.add(entry.set, {entry.binding, VkDescriptorType(type - types),
                           entry.count, stages});
  }
  return layout;
}

static std::vector<VkDescriptorSet>
allocateSets(Submission &submission, const Layout &layout,
             ArrayRef<VkDescriptorSetLayout> setLayouts) {
  std::vector<VkDescriptorPoolSize> sizes;
  for (const auto &set : layout.sets)
    for (const auto &binding : make_second_range(set))
      sizes.push_back({binding.descriptorType, binding.descriptorCount});
  VkDescriptorPoolCreateInfo pool{
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO};
  pool.maxSets = setLayouts.size();
  pool.poolSizeCount = sizes.size();
  pool.pPoolSizes = sizes.data();
  VkDescriptorSetAllocateInfo info{
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO};
  info.descriptorPool =
      submission.create(vkCreateDescriptorPool, vkDestroyDescriptorPool, pool);
  info.descriptorSetCount = setLayouts.size();
  info.pSetLayouts = setLayouts.data();
  std::vector<VkDescriptorSet> sets(setLayouts.size());
  check(vkAllocateDescriptorSets(submission.device.handle, &info, sets.data()));
  return sets;
}

static void writeDescriptors(VkDevice device, const Layout &layout,
                             const Descriptors &descriptors,
                             ArrayRef<VkDescriptorSet> sets) {
  for (const auto &[place, descriptor] : descriptors) {
    auto [set, binding, element] = place;
    if (set >= sets.size() || !layout.sets[set].count(binding) ||
        layout.sets[set].at(binding).descriptorType != descriptor.type ||
        layout.sets[set].at(binding).descriptorCount <= element)
      fail("the layout has no place for the resource at set " + Twine(set) +
           ", binding " + Twine(binding));
    VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET};
    write.dstSet = sets[set];
    write.dstBinding = binding;
    write.dstArrayElement = element;
    write.descriptorCount = 1;
    write.descriptorType = descriptor.type;
    write.pImageInfo = &descriptor.image;
    write.pBufferInfo = &descriptor.buffer;
    write.pTexelBufferView = &descriptor.texels;
    VkWriteDescriptorSetAccelerationStructureKHR scene{
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR,
        nullptr, 1, &descriptor.scene};
    write.pNext = descriptor.scene ? &scene : nullptr;
    vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);
  }
}

static void pushConstants(Submission &submission, const Layout &layout,
                          VkPipelineLayout handle, StringRef data) {
  // Word by word, since a push must name every stage whose range it touches.
  for (uint32_t offset = 0; offset + 4 <= data.size(); offset += 4) {
    VkShaderStageFlags stages = 0;
    for (const VkPushConstantRange &range : layout.pushRanges)
      if (offset - range.offset < range.size)
        stages |= range.stageFlags;
    if (stages)
      vkCmdPushConstants(submission.commands, handle, stages, offset, 4,
                         data.data() + offset);
  }
}

/// A driver would crash on a descriptor that is missing.
static void requireBindings(const ShaderFile &shader,
                            const Descriptors &descriptors) {
  for (const auto &[name, set, binding] : findBindings(shader))
    if (descriptors.lower_bound({set, binding, 0}) ==
        descriptors.upper_bound({set, binding, UINT32_MAX}))
      fail(shader.name + ": the job has nothing for '" + name + "' at set " +
           Twine(set) + ", binding " + Twine(binding));
}

static VkPipelineBindPoint getBindPoint(Work work) {
  if (work == Work::Rays)
    return VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR;
  return work == Work::Dispatch ? VK_PIPELINE_BIND_POINT_COMPUTE
                                : VK_PIPELINE_BIND_POINT_GRAPHICS;
}

VkPipelineLayout runner::bindResources(Submission &submission, Job &job,
                                       ArrayRef<ShaderFile> shaders) {
  if (job.work == Work::Rays)
    submission.require("rayTracingPipeline");
  Descriptors descriptors = createDescriptors(submission, job);
  for (const ShaderFile &shader : shaders)
    requireBindings(shader, descriptors);
  Layout layout = job.layout.empty() ? inferLayout(job, descriptors)
                                     : parseLayout(job.layout);

  std::vector<VkDescriptorSetLayout> setLayouts;
  for (const auto &set : layout.sets) {
    auto bindings = to_vector(make_second_range(set));
    VkDescriptorSetLayoutCreateInfo info{
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO};
    info.bindingCount = bindings.size();
    info.pBindings = bindings.data();
    setLayouts.push_back(submission.create(vkCreateDescriptorSetLayout,
                                           vkDestroyDescriptorSetLayout, info));
  }
  VkPipelineLayoutCreateInfo info{
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
  info.setLayoutCount = setLayouts.size();
  info.pSetLayouts = setLayouts.data();
  info.pushConstantRangeCount = layout.pushRanges.size();
  info.pPushConstantRanges = layout.pushRanges.data();
  VkPipelineLayout handle =
      submission.create(vkCreatePipelineLayout, vkDestroyPipelineLayout, info);

  std::vector<VkDescriptorSet> sets;
  if (!setLayouts.empty())
    sets = allocateSets(submission, layout, setLayouts);
  writeDescriptors(submission.device.handle, layout, descriptors, sets);
  if (!sets.empty())
    vkCmdBindDescriptorSets(submission.commands, getBindPoint(job.work), handle,
                            0, sets.size(), sets.data(), 0, nullptr);
  for (const Resource &resource : job.resources)
    if (resource.kind == Kind::PushConstants)
      pushConstants(submission, layout, handle, resource.data);
  return handle;
}
