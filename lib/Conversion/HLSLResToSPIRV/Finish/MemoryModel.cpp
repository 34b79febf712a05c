// Restates in Vulkan's memory model what GLSL's takes for granted.

#include "HLSLRes/Conversion/HLSLResToSPIRV/Passes.h"
#include "HLSLRes/Dialect/SPIRVExt/Ops.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_SPIRVUSEVULKANMEMORYMODELPASS
#include "HLSLRes/Conversion/HLSLResToSPIRV/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

template <typename FlagsAttr, typename Flags>
static void addInherentFlags(Operation *op, StringRef name, Flags flags) {
  if (auto old = op->getAttrOfType<FlagsAttr>(name))
    flags = flags | old.getValue();
  op->setAttr(name, FlagsAttr::get(op->getContext(), flags));
}

static void markAsShared(Operation *op, StringRef name) {
  spirv::StorageClass storage =
      cast<spirv::PointerType>(op->getOperand(0).getType()).getStorageClass();
  if (storage == spirv::StorageClass::Workgroup ||
      storage == spirv::StorageClass::PhysicalStorageBuffer ||
      storage == spirv::StorageClass::StorageBuffer)
    addInherentFlags<spirv::MemoryAccessAttr>(
        op, name, spirv::MemoryAccess::NonPrivatePointer);
}

static void restateInVulkanModel(Operation *op) {
  if (isa<spirv::LoadOp, spirv::StoreOp>(op))
    markAsShared(op, "memory_access");
  else if (isa<spirv::KHRCooperativeMatrixLoadOp,
               spirv::KHRCooperativeMatrixStoreOp>(op))
    markAsShared(op, "memory_operand");
  else if (isa<spirv_ext::ImageReadOp, spirv_ext::ImageWriteOp>(op))
    addInherentFlags<spirv::ImageOperandsAttr>(
        op, "image_operands", spirv::ImageOperands::NonPrivateTexel);
  else if (isa<spirv::ControlBarrierOp, spirv::MemoryBarrierOp>(op) &&
           op->getAttrOfType<spirv::MemorySemanticsAttr>("memory_semantics")
                   .getValue() != spirv::MemorySemantics::None)
    addInherentFlags<spirv::MemorySemanticsAttr>(
        op, "memory_semantics",
        spirv::MemorySemantics::MakeAvailable |
            spirv::MemorySemantics::MakeVisible);

  // That is what `Device` means in the older model, and it needs no feature.
  if (auto scope = op->getAttrOfType<spirv::ScopeAttr>("memory_scope");
      scope && scope.getValue() == spirv::Scope::Device)
    op->setAttr(
        "memory_scope",
        spirv::ScopeAttr::get(op->getContext(), spirv::Scope::QueueFamily));
}

/// The model has no decorations of a variable for what its accesses do.
static LogicalResult restateVariables(spirv::ModuleOp module) {
  DenseSet<StringAttr> changing;
  for (auto variable : module.getOps<spirv::GlobalVariableOp>()) {
    if (variable->getDiscardableAttr("coherent"))
      return emitError(
          variable.getLoc(),
          "a globallycoherent or rasterizer-ordered resource is not "
          "supported in Vulkan's memory model");
    if (variable->removeDiscardableAttr("volatile"))
      changing.insert(variable.getSymNameAttr());
  }
  module.walk([&](spirv::LoadOp load) {
    auto address = load.getPtr().getDefiningOp<spirv::AddressOfOp>();
    if (address && changing.contains(address.getVariableAttr().getAttr()))
      addInherentFlags<spirv::MemoryAccessAttr>(load, "memory_access",
                                                spirv::MemoryAccess::Volatile);
  });
  return success();
}

static WalkResult stopAtCooperativeMatrix(Operation *op) {
  return llvm::any_of(op->getResultTypes(),
                      llvm::IsaPred<spirv::CooperativeMatrixType>)
             ? WalkResult::interrupt()
             : WalkResult::advance();
}

namespace {

struct UseVulkanMemoryModel
    : hlslres::impl::SPIRVUseVulkanMemoryModelPassBase<UseVulkanMemoryModel> {
  using Base::Base;

  void runOnOperation() override {
    for (auto module : getOperation().getOps<spirv::ModuleOp>()) {
      if (!always && !module.walk(stopAtCooperativeMatrix).wasInterrupted())
        continue;
      if (failed(restateVariables(module)))
        return signalPassFailure();
      module.setMemoryModel(spirv::MemoryModel::Vulkan);
      module.walk(restateInVulkanModel);
    }
  }
};

} // namespace
