// Makes a stage of a pipeline from a SPIR-V module.

#ifndef HLSLRES_LIB_RUNTIME_VULKANJOB_STAGE_H
#define HLSLRES_LIB_RUNTIME_VULKANJOB_STAGE_H

#include "ShaderModule.h"
#include "Submission.h"

namespace runner {

/// One stage of a pipeline, with all that its create info points to.
class Stage {
public:
  Stage(Submission &submission, const Job &job, const ShaderFile &shader,
        VkShaderStageFlagBits stage, llvm::StringRef entry = {})
      : words(getWords(shader)), name(findEntryName(shader, stage, entry)) {
    info.stage = stage;
    info.pName = name.c_str();

    VkShaderModuleCreateInfo module{
        VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO};
    module.codeSize = words.size() * 4;
    module.pCode = words.data();
    info.module =
        submission.create(vkCreateShaderModule, vkDestroyShaderModule, module);

    for (const auto &[id, value] : job.specializations) {
      entries.push_back({id, uint32_t(constants.size()), value.size()});
      constants += value;
    }
    specialization = {uint32_t(entries.size()), entries.data(),
                      constants.size(), constants.data()};
    info.pSpecializationInfo = entries.empty() ? nullptr : &specialization;
  }
  Stage(const Stage &) = delete;

  VkPipelineShaderStageCreateInfo info{
      VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO};

private:
  std::vector<uint32_t> words;
  std::string name;
  std::vector<VkSpecializationMapEntry> entries;
  std::string constants;
  VkSpecializationInfo specialization;
};

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_VULKANJOB_STAGE_H
