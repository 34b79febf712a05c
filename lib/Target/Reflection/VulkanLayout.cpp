// Derives descriptor set layouts and push-constant ranges from the resources.

#include "Summary.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::reflection;

/// The descriptor type that serves two resources on one binding.
static StringRef getCommonType(StringRef a, StringRef b) {
  constexpr StringLiteral combined =
      "VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER";
  auto fitsCombined = [&](StringRef type) {
    return type == combined || type == "VK_DESCRIPTOR_TYPE_SAMPLER" ||
           type == "VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE";
  };
  if (a == b)
    return a;
  if (fitsCombined(a) && fitsCombined(b))
    return combined;
  return "VK_DESCRIPTOR_TYPE_MUTABLE_EXT";
}

static void addBinding(Summary &summary, uint32_t set, uint32_t number,
                       SetBinding binding) {
  auto [entry, isNew] = summary.setLayouts[set].try_emplace(number, binding);
  if (isNew)
    return;
  SetBinding &shared = entry->second;
  shared.descriptorType =
      getCommonType(shared.descriptorType, binding.descriptorType);
  shared.count = shared.count && binding.count
                     ? std::max(shared.count, binding.count)
                     : ResourceOp::unbounded;
  shared.stages.merge(binding.stages);
  llvm::append_range(shared.resources, binding.resources);
}

LogicalResult reflection::addVulkanLayout(Summary &summary) {
  // No stage may be in two ranges, so each takes its largest block.
  std::map<Stage, uint64_t> pushed;
  size_t budget = maxEntries;
  for (const Resource &resource : summary.resources) {
    const BoundResource &bound = resource.vulkan;
    ResourceOp op = bound.op;
    if (op && op.getType().has(ResourceFlags::PushConstant))
      for (Stage stage : bound.stages)
        pushed[stage] = std::max(pushed[stage], llvm::alignTo(bound.bytes, 4));
    if (!op || !op.getVulkan())
      continue;

    std::string name = resource.getName().str();
    StringRef type = getDescriptorType(op.getType());
    uint32_t set = *op.getVulkan()->getSpace();
    uint32_t number = *op.getVulkan()->getNumber();
    if (bound.counter)
      addBinding(summary, *bound.counter.getSpace(), *bound.counter.getNumber(),
                 {type, op.getRange(), bound.stages, {name + ".counter"}});
    if (!bound.isFlattened) {
      addBinding(summary, set, number,
                 {type, op.getRange(), bound.stages, {name}});
      continue;
    }
    if (op.getRange() > budget)
      return emitError(op.getLoc())
             << "cannot reflect '" << name << "': reflection lists at most "
             << maxEntries << " elements of flattened arrays";
    budget -= op.getRange();
    for (uint32_t i = 0; i < op.getRange(); ++i)
      addBinding(summary, set, number + i,
                 {type, 1, bound.stages, {name + "[" + llvm::utostr(i) + "]"}});
  }
  for (auto [stage, size] : pushed)
    if (size)
      summary.pushConstantRanges[size].insert(stage);
  return success();
}
