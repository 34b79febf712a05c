#include "TargetEnv.h"

namespace mlir::hlslres::spirv_lowering {

spirv::TargetEnvAttr findTargetEnv(Operation *op, spirv::Version version) {
  auto getVulkanMinor = [](spirv::Version limit) {
    return llvm::count_if(llvm::seq(1U, 4U), [&](unsigned minor) {
      return spirv_ext::getSPIRVVersion(llvm::VersionTuple(1, minor)) <= limit;
    });
  };
  spirv::TargetEnvAttr target = spirv::lookupTargetEnv(op);
  return target &&
                 getVulkanMinor(version) == getVulkanMinor(target.getVersion())
             ? target
             : nullptr;
}

spirv::TargetEnvAttr findTargetEnv(ModuleOp module) {
  return findTargetEnv(module, spirv_ext::getSPIRVVersion(
                                   ProfileAttr::lookup(module).getVulkan()));
}

LogicalResult checkTargetEnv(spirv::ModuleOp module,
                             const spirv_ext::Requirements &needs) {
  spirv::VerCapExtAttr triple = module.getVceTripleAttr();
  spirv::TargetEnvAttr target =
      triple ? findTargetEnv(module, triple.getVersion()) : nullptr;
  if (!target)
    return success();
  spirv::TargetEnv environment(target);
  // No device has cooperative matrices without that memory model.
  bool impliesModel =
      environment.allows(spirv::Capability::CooperativeMatrixKHR);
  for (const spirv_ext::CapabilityUse &use : needs.capabilities)
    if (!environment.allows(use.capability) &&
        !(impliesModel &&
          use.capability == spirv::Capability::VulkanMemoryModel))
      return emitError(use.location) << "this needs the capability " << use.name
                                     << ", which spirv.target_env lacks";
  for (StringRef name : needs.extensions)
    if (std::optional<spirv::Extension> known = spirv::symbolizeExtension(name);
        known && !environment.allows(*known) &&
        !(impliesModel &&
          known == spirv::Extension::SPV_KHR_vulkan_memory_model))
      return emitError(module.getLoc())
             << "the shader needs " << name << ", which spirv.target_env lacks";
  return success();
}

} // namespace mlir::hlslres::spirv_lowering
