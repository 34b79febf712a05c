// Creates a compute or graphics pipeline and records its work.

#include "Stage.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace runner;

namespace {

struct VertexInput {
  std::vector<VkVertexInputBindingDescription> bindings;
  std::vector<VkVertexInputAttributeDescription> attributes;
};

struct Targets {
  VkExtent2D extent{1, 1};
  std::vector<VkFormat> formats;
  std::vector<VkRenderingAttachmentInfo> attachments;
};

} // namespace

static void recordDispatch(Submission &submission, const Job &job,
                           VkPipelineLayout layout, const ShaderFile &shader) {
  Stage stage(submission, job, shader, VK_SHADER_STAGE_COMPUTE_BIT);
  VkComputePipelineCreateInfo info{
      VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO};
  info.stage = stage.info;
  info.layout = layout;
  VkPipeline pipeline;
  check(vkCreateComputePipelines(submission.device.handle, VK_NULL_HANDLE, 1,
                                 &info, nullptr, &pipeline));
  vkCmdBindPipeline(submission.commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                    submission.own(pipeline, vkDestroyPipeline));
  for (auto [count, limit] :
       zip_equal(job.groups,
                 submission.device.properties.limits.maxComputeWorkGroupCount))
    if (count > limit)
      fail("the device takes " + Twine(limit) + " groups in a row, not " +
           Twine(count));
  submission.measure([&] {
    vkCmdDispatch(submission.commands, job.groups[0], job.groups[1],
                  job.groups[2]);
  });
}

static VertexInput bindVertexBuffers(Submission &submission, Job &job) {
  VertexInput input;
  for (Resource &resource : job.resources) {
    if (resource.kind != Kind::VertexBuffer)
      continue;
    uint32_t binding = input.bindings.size();
    input.bindings.push_back({binding, resource.format.getBytes()});
    input.attributes.push_back(
        {resource.location, binding, getVulkanFormat(resource.format)});
    VkBuffer buffer = submission.createBuffer(
        resource.data, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    VkDeviceSize offset = 0;
    vkCmdBindVertexBuffers(submission.commands, binding, 1, &buffer, &offset);
  }
  return input;
}

static Targets createTargets(Submission &submission, Job &job) {
  Targets targets;
  for (Resource &resource : job.resources) {
    if (resource.kind != Kind::RenderTarget)
      continue;
    if (resource.location != targets.formats.size())
      fail("render targets must have the locations 0, 1, ... in order");
    targets.extent = {resource.size[0], resource.size[1]};
    targets.formats.push_back(getVulkanFormat(resource.format));
    targets.attachments.push_back(
        {VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, nullptr,
         submission.createImage(resource, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT),
         VK_IMAGE_LAYOUT_GENERAL});
  }
  if (targets.formats.empty() && job.has("ps"))
    fail("a pixel shader needs a render target");
  return targets;
}

static VkPrimitiveTopology getTopology(const Job &job) {
  if (job.has("hs"))
    return VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
  switch (job.primitiveSize) {
  case 1:
    return VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
  case 2:
    return VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
  case 3:
    return VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
  case 4:
    return VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY;
  case 6:
    return VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY;
  default:
    fail("on Vulkan, only a hull shader takes a patch");
  }
}

static VkPipeline
createGraphicsPipeline(VkDevice device, const Job &job, VkPipelineLayout layout,
                       ArrayRef<VkPipelineShaderStageCreateInfo> stages,
                       const VertexInput &input, const Targets &targets) {
  VkPipelineVertexInputStateCreateInfo vertices{
      VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
  vertices.vertexBindingDescriptionCount = input.bindings.size();
  vertices.pVertexBindingDescriptions = input.bindings.data();
  vertices.vertexAttributeDescriptionCount = input.attributes.size();
  vertices.pVertexAttributeDescriptions = input.attributes.data();
  VkPipelineInputAssemblyStateCreateInfo assembly{
      VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO};
  assembly.topology = getTopology(job);
  VkPipelineTessellationStateCreateInfo tessellation{
      VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO};
  tessellation.patchControlPoints = job.primitiveSize;

  // Direct3D's conventions: y points up, and clockwise is the front.
  float width = targets.extent.width, height = targets.extent.height;
  VkViewport viewport{0, height, width, -height, 0, 1};
  VkRect2D scissor{{}, targets.extent};
  VkPipelineViewportStateCreateInfo view{
      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO};
  view.viewportCount = view.scissorCount = 1;
  view.pViewports = &viewport;
  view.pScissors = &scissor;
  VkPipelineRasterizationStateCreateInfo rasterization{
      VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO};
  rasterization.frontFace = VK_FRONT_FACE_CLOCKWISE;
  rasterization.lineWidth = 1;
  rasterization.rasterizerDiscardEnable = !job.has("ps");
  VkPipelineMultisampleStateCreateInfo multisampling{
      VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO};
  multisampling.rasterizationSamples = VK_SAMPLE_COUNT_1_BIT;

  VkPipelineColorBlendAttachmentState overwrite{};
  overwrite.colorWriteMask = 0xF;
  std::vector blends(targets.formats.size(), overwrite);
  VkPipelineColorBlendStateCreateInfo blending{
      VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO};
  blending.attachmentCount = blends.size();
  blending.pAttachments = blends.data();
  VkPipelineRenderingCreateInfo rendering{
      VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO};
  rendering.colorAttachmentCount = targets.formats.size();
  rendering.pColorAttachmentFormats = targets.formats.data();

  VkGraphicsPipelineCreateInfo info{
      VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO, &rendering};
  info.stageCount = stages.size();
  info.pStages = stages.data();
  info.pVertexInputState = &vertices;
  info.pInputAssemblyState = &assembly;
  info.pTessellationState = job.has("hs") ? &tessellation : nullptr;
  info.pViewportState = &view;
  info.pRasterizationState = &rasterization;
  info.pMultisampleState = &multisampling;
  info.pColorBlendState = &blending;
  info.layout = layout;
  VkPipeline pipeline;
  check(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, nullptr,
                                  &pipeline));
  return pipeline;
}

/// With the feature that it needs, if any.
static std::pair<VkShaderStageFlagBits, StringRef> findStage(StringRef name) {
  return StringSwitch<std::pair<VkShaderStageFlagBits, StringRef>>(name)
      .Case("vs", {VK_SHADER_STAGE_VERTEX_BIT, ""})
      .Case("hs",
            {VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, "tessellationShader"})
      .Case("ds", {VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, ""})
      .Case("gs", {VK_SHADER_STAGE_GEOMETRY_BIT, "geometryShader"})
      .Case("as", {VK_SHADER_STAGE_TASK_BIT_EXT, "taskShader"})
      .Case("ms", {VK_SHADER_STAGE_MESH_BIT_EXT, "meshShader"})
      .Default({VK_SHADER_STAGE_FRAGMENT_BIT, ""});
}

static void recordDraw(Submission &submission, Job &job,
                       VkPipelineLayout layout, ArrayRef<ShaderFile> shaders) {
  std::deque<Stage> stages;
  std::vector<VkPipelineShaderStageCreateInfo> infos;
  for (auto [name, shader] : zip_equal(job.stages, shaders)) {
    auto [stage, feature] = findStage(name);
    if (!feature.empty())
      submission.require(feature);
    infos.push_back(stages.emplace_back(submission, job, shader, stage).info);
  }
  Targets targets = createTargets(submission, job);
  VkPipeline pipeline =
      createGraphicsPipeline(submission.device.handle, job, layout, infos,
                             bindVertexBuffers(submission, job), targets);
  vkCmdBindPipeline(submission.commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                    submission.own(pipeline, vkDestroyPipeline));

  VkRenderingInfo info{VK_STRUCTURE_TYPE_RENDERING_INFO};
  info.renderArea.extent = targets.extent;
  info.layerCount = 1;
  info.colorAttachmentCount = targets.attachments.size();
  info.pColorAttachments = targets.attachments.data();
  submission.measure([&] {
    vkCmdBeginRendering(submission.commands, &info);
    auto [x, y, z] = job.groups;
    if (job.work == Work::Meshes)
      LOAD_VULKAN(submission, vkCmdDrawMeshTasksEXT)(submission.commands, x, y,
                                                     z);
    else
      vkCmdDraw(submission.commands, job.vertices, 1, 0, 0);
    vkCmdEndRendering(submission.commands);
  });
}

void runner::recordShaders(Submission &submission, Job &job,
                           VkPipelineLayout layout,
                           ArrayRef<ShaderFile> shaders) {
  if (job.work == Work::Dispatch)
    recordDispatch(submission, job, layout, shaders.front());
  else if (job.work == Work::Rays)
    recordRays(submission, job, layout, shaders.front());
  else
    recordDraw(submission, job, layout, shaders);
}
