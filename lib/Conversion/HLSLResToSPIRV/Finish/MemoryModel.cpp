// Restates in Vulkan's memory model what GLSL's takes for granted.

#include "Conversion/HLSLResToSPIRV/Emitter.h"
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

namespace {

/// The model has no decorations of a variable for what its accesses do, so each
/// access says it itself.
class Restatement {
public:
  explicit Restatement(spirv::ModuleOp module);
  void restate(Operation *op);

private:
  bool mayBeCoherent(Value accessed) const;
  void restateAccess(Operation *op, StringRef flagsName, bool isWrite);
  void restateTexelAccess(Operation *op, bool isWrite);

  DenseSet<StringAttr> coherent, changing;
};

} // namespace

Restatement::Restatement(spirv::ModuleOp module) {
  for (auto variable : module.getOps<spirv::GlobalVariableOp>()) {
    if (variable->removeDiscardableAttr("coherent"))
      coherent.insert(variable.getSymNameAttr());
    if (variable->removeDiscardableAttr("volatile"))
      changing.insert(variable.getSymNameAttr());
  }
}

/// Of a pointer or an image. One that was chosen at run time may be any.
bool Restatement::mayBeCoherent(Value accessed) const {
  Operation *origin = accessed.getDefiningOp();
  if (isa<spirv::ImageType>(accessed.getType()) &&
      isa_and_present<spirv::LoadOp>(origin))
    origin = origin->getOperand(0).getDefiningOp();
  while (isa_and_present<spirv::AccessChainOp>(origin))
    origin = origin->getOperand(0).getDefiningOp();
  if (auto address = dyn_cast_if_present<spirv::AddressOfOp>(origin))
    return coherent.contains(address.getVariableAttr().getAttr());
  return !coherent.empty();
}

void Restatement::restateAccess(Operation *op, StringRef flagsName,
                                bool isWrite) {
  using spirv::MemoryAccess;
  using spirv::StorageClass;
  Value pointer = op->getOperand(0);
  StorageClass storage =
      cast<spirv::PointerType>(pointer.getType()).getStorageClass();
  auto add = [&](MemoryAccess flags) {
    addInherentFlags<spirv::MemoryAccessAttr>(op, flagsName, flags);
  };
  if (storage == StorageClass::Workgroup ||
      storage == StorageClass::PhysicalStorageBuffer ||
      storage == StorageClass::StorageBuffer)
    add(MemoryAccess::NonPrivatePointer);
  if (storage == StorageClass::StorageBuffer && mayBeCoherent(pointer))
    add(isWrite ? MemoryAccess::MakePointerAvailable
                : MemoryAccess::MakePointerVisible);
  if (auto address = pointer.getDefiningOp<spirv::AddressOfOp>();
      address && changing.contains(address.getVariableAttr().getAttr()))
    add(MemoryAccess::Volatile);
}

/// The stock operations take none of these image operands, so ours replace
/// them.
void Restatement::restateTexelAccess(Operation *op, bool isWrite) {
  using spirv::ImageOperands;
  if (cast<spirv::ImageType>(op->getOperand(0).getType()).getDim() ==
      spirv::Dim::SubpassData)
    return;
  OpBuilder builder(op);
  spirv_lowering::Emitter e(builder, op->getLoc());
  ImageOperands mask = ImageOperands::NonPrivateTexel;
  if (auto old = op->getAttrOfType<spirv::ImageOperandsAttr>("image_operands"))
    mask = mask | old.getValue();
  SmallVector<Value> operands(op->getOperands());
  if (mayBeCoherent(operands[0])) {
    mask = mask | (isWrite ? ImageOperands::MakeTexelAvailable
                           : ImageOperands::MakeTexelVisible);
    operands.push_back(e.word(uint32_t(spirv::Scope::QueueFamily)));
  }
  Value texel = e.emit(
      isWrite                       ? TypeID::get<spirv_ext::ImageWriteOp>()
      : isa<spirv::ImageReadOp>(op) ? TypeID::get<spirv_ext::ImageReadOp>()
                                    : op->getName().getTypeID(),
      isWrite ? Type() : op->getResult(0).getType(), operands,
      builder.getNamedAttr("image_operands",
                           builder.getAttr<spirv::ImageOperandsAttr>(mask)));
  if (texel)
    op->getResult(0).replaceAllUsesWith(texel);
  op->erase();
}

void Restatement::restate(Operation *op) {
  // That is what `Device` means in the older model, and it needs no feature.
  if (auto scope = op->getAttrOfType<spirv::ScopeAttr>("memory_scope");
      scope && scope.getValue() == spirv::Scope::Device)
    op->setAttr(
        "memory_scope",
        spirv::ScopeAttr::get(op->getContext(), spirv::Scope::QueueFamily));

  if (isa<spirv::LoadOp, spirv::StoreOp>(op))
    restateAccess(op, "memory_access", isa<spirv::StoreOp>(op));
  else if (isa<spirv::KHRCooperativeMatrixLoadOp,
               spirv::KHRCooperativeMatrixStoreOp>(op))
    restateAccess(op, "memory_operand", op->getNumResults() == 0);
  else if (isa<spirv::ImageReadOp, spirv::ImageWriteOp, spirv_ext::ImageReadOp,
               spirv_ext::ImageWriteOp, spirv_ext::ImageSparseReadOp>(op))
    restateTexelAccess(op, op->getNumResults() == 0);
  else if (isa<spirv::ControlBarrierOp, spirv::MemoryBarrierOp>(op) &&
           op->getAttrOfType<spirv::MemorySemanticsAttr>("memory_semantics")
                   .getValue() != spirv::MemorySemantics::None)
    addInherentFlags<spirv::MemorySemanticsAttr>(
        op, "memory_semantics",
        spirv::MemorySemantics::MakeAvailable |
            spirv::MemorySemantics::MakeVisible);
}

static WalkResult stopAtNeed(Operation *op) {
  auto require = dyn_cast<spirv_ext::RequireOp>(op);
  bool isNeeded =
      require
          ? llvm::is_contained(require.getCapabilities(),
                               int32_t(spirv::Capability::VulkanMemoryModel))
          : llvm::any_of(op->getResultTypes(),
                         llvm::IsaPred<spirv::CooperativeMatrixType>);
  return isNeeded ? WalkResult::interrupt() : WalkResult::advance();
}

namespace {

struct UseVulkanMemoryModel
    : hlslres::impl::SPIRVUseVulkanMemoryModelPassBase<UseVulkanMemoryModel> {
  using Base::Base;

  void runOnOperation() override {
    for (auto module : getOperation().getOps<spirv::ModuleOp>()) {
      if (!always && !module.walk(stopAtNeed).wasInterrupted())
        continue;
      module.setMemoryModel(spirv::MemoryModel::Vulkan);
      Restatement restatement(module);
      module.walk([&](Operation *op) { restatement.restate(op); });
    }
  }
};

} // namespace
