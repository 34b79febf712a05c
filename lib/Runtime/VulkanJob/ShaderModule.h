// Reads what a job needs to know of a SPIR-V module.

#ifndef HLSLRES_LIB_RUNTIME_VULKANJOB_SHADERMODULE_H
#define HLSLRES_LIB_RUNTIME_VULKANJOB_SHADERMODULE_H

#include "Runtime/Job/Job.h"

#include <vulkan/vulkan.h>

#include <map>

namespace runner {

struct BoundVariable {
  std::string name;
  uint32_t set = 0, binding = 0;
};

std::vector<uint32_t> getWords(const ShaderFile &shader);

// These end the process if the module is not whole.
/// The first entry point of a stage, or the one that is `wanted`.
std::string findEntryName(const ShaderFile &shader, VkShaderStageFlagBits stage,
                          llvm::StringRef wanted);
std::vector<BoundVariable> findBindings(const ShaderFile &shader);

/// The name of each specialization constant, by its number.
std::map<uint32_t, std::string> findSpecializations(const ShaderFile &shader);

/// The module with each variable where `move` puts it.
ShaderFile moveBindings(const ShaderFile &shader,
                        llvm::function_ref<void(BoundVariable &)> move);

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_VULKANJOB_SHADERMODULE_H
