#include "ShaderModule.h"

#include "llvm/Support/MathExtras.h"

#include <cstring>
#include <map>

using namespace llvm;
using namespace runner;

std::vector<uint32_t> runner::getWords(const ShaderFile &shader) {
  std::vector<uint32_t> words(shader.bytes.size() / 4);
  std::memcpy(words.data(), shader.bytes.data(), words.size() * 4);
  return words;
}

/// Calls `visit` with the opcode and the operands of each instruction. Returns
/// the words as it has left them.
static std::vector<uint32_t> forEachInstruction(
    const ShaderFile &shader,
    function_ref<void(uint32_t, MutableArrayRef<uint32_t>)> visit) {
  constexpr uint32_t headerWords = 5, opFunctionEnd = 56;
  std::vector<uint32_t> words = getWords(shader);
  if (words.size() <= headerWords || !shader.isSPIRV() ||
      words.back() != (1 << 16 | opFunctionEnd))
    fail(shader.name + " is not a whole SPIR-V module");
  for (auto rest = MutableArrayRef(words).drop_front(headerWords);
       !rest.empty(); rest = rest.drop_front(rest.front() >> 16)) {
    uint32_t size = rest.front() >> 16;
    if (size == 0 || size > rest.size())
      fail(shader.name + " is not a whole SPIR-V module");
    visit(rest.front() & 0xFFFF, rest.slice(1, size - 1));
  }
  return words;
}

static StringRef readString(ArrayRef<uint32_t> words) {
  StringRef padded(reinterpret_cast<const char *>(words.data()),
                   4 * words.size());
  return padded.split('\0').first;
}

static uint32_t getExecutionModel(VkShaderStageFlagBits stage) {
  // Three runs of models are in the order of their stages' bits.
  constexpr uint32_t task = 5364, rayGeneration = 5313;
  switch (stage) {
  case VK_SHADER_STAGE_TASK_BIT_EXT:
  case VK_SHADER_STAGE_MESH_BIT_EXT:
    return task + Log2_32(stage / VK_SHADER_STAGE_TASK_BIT_EXT);
  case VK_SHADER_STAGE_RAYGEN_BIT_KHR:
    return rayGeneration;
  case VK_SHADER_STAGE_INTERSECTION_BIT_KHR:
    return rayGeneration + 1;
  case VK_SHADER_STAGE_ANY_HIT_BIT_KHR:
  case VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR:
  case VK_SHADER_STAGE_MISS_BIT_KHR:
    return rayGeneration + 2 + Log2_32(stage / VK_SHADER_STAGE_ANY_HIT_BIT_KHR);
  case VK_SHADER_STAGE_CALLABLE_BIT_KHR:
    return rayGeneration + 5;
  default:
    return Log2_32(stage);
  }
}

std::string runner::findEntryName(const ShaderFile &shader,
                                  VkShaderStageFlagBits stage,
                                  StringRef wanted) {
  constexpr uint32_t opEntryPoint = 15;
  std::optional<std::string> name;
  forEachInstruction(shader, [&](uint32_t opcode, ArrayRef<uint32_t> operands) {
    if (opcode != opEntryPoint || operands.size() <= 2 || name ||
        operands[0] != getExecutionModel(stage))
      return;
    if (StringRef own = readString(operands.drop_front(2));
        wanted.empty() || own == wanted)
      name = own;
  });
  if (!name)
    fail(shader.name + " has no entry point " +
         (wanted.empty() ? "" : "'" + wanted.str() + "' ") +
         "of the stage that the job needs");
  return *name;
}

static constexpr uint32_t opName = 5, opDecorate = 71, binding = 33, set = 34;

static std::map<uint32_t, std::string> findNames(const ShaderFile &shader) {
  std::map<uint32_t, std::string> names;
  forEachInstruction(shader, [&](uint32_t opcode, ArrayRef<uint32_t> operands) {
    if (opcode == opName && operands.size() > 1)
      names[operands[0]] = readString(operands.drop_front());
  });
  return names;
}

/// By their ids.
static std::map<uint32_t, BoundVariable>
findVariables(const ShaderFile &shader) {
  std::map<uint32_t, std::string> names = findNames(shader);
  std::map<uint32_t, BoundVariable> variables;
  forEachInstruction(shader, [&](uint32_t opcode, ArrayRef<uint32_t> operands) {
    if (opcode == opDecorate && operands.size() == 3 && operands[1] == set)
      variables[operands[0]].set = operands[2];
    if (opcode == opDecorate && operands.size() == 3 && operands[1] == binding)
      variables[operands[0]].binding = operands[2];
  });
  for (auto &[id, variable] : variables)
    variable.name = names[id];
  return variables;
}

std::vector<BoundVariable> runner::findBindings(const ShaderFile &shader) {
  std::vector<BoundVariable> found;
  for (auto &[id, variable] : findVariables(shader))
    found.push_back(variable);
  return found;
}

ShaderFile runner::moveBindings(const ShaderFile &shader,
                                function_ref<void(BoundVariable &)> move) {
  std::map<uint32_t, BoundVariable> variables = findVariables(shader);
  for (auto &[id, variable] : variables)
    move(variable);
  std::vector<uint32_t> words = forEachInstruction(
      shader, [&](uint32_t opcode, MutableArrayRef<uint32_t> operands) {
        if (opcode != opDecorate || operands.size() != 3)
          return;
        if (operands[1] == set)
          operands[2] = variables[operands[0]].set;
        if (operands[1] == binding)
          operands[2] = variables[operands[0]].binding;
      });
  return {shader.name,
          {reinterpret_cast<const char *>(words.data()), 4 * words.size()}};
}

std::map<uint32_t, std::string>
runner::findSpecializations(const ShaderFile &shader) {
  constexpr uint32_t specId = 1;
  std::map<uint32_t, std::string> names = findNames(shader), found;
  forEachInstruction(shader, [&](uint32_t opcode, ArrayRef<uint32_t> operands) {
    if (opcode == opDecorate && operands.size() == 3 && operands[1] == specId)
      found[operands[2]] = names[operands[0]];
  });
  return found;
}
