// Reports overlapping bindings, and bindings meant for the other API.

#include "HLSLRes/Analysis/ResourceUses.h"
#include "HLSLRes/Bindings/Passes.h"
#include "Overlaps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_VERIFYBINDINGSPASS
#include "HLSLRes/Bindings/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

static void warnOfOtherAPI(ModuleOp module, BindingModel model) {
  bool forD3D12 = model == BindingModel::D3D12;
  if (!ProfileAttr::lookup(module).has(forD3D12
                                           ? ProfileFlags::VulkanBindingsOnly
                                           : ProfileFlags::D3D12BindingsOnly))
    return;
  for (ResourceOp resource : module.getOps<ResourceOp>())
    if (!resource.getUnused() &&
        (resource.getSourceRegister() || resource.getVkBinding()))
      emitWarning(resource.getLoc())
          << "'" << resource.getDisplayName()
          << "' has an explicit binding from IR made for "
          << (forD3D12 ? "SPIR-V, which does not keep a register beside "
                         "vk::binding"
                       : "DXIL, which does not keep vk::binding")
          << "; compile the HLSL itself to be sure [-Wlost-bindings]";
}

/// The functions of a library in LLVM IR bind their own resources, and may go
/// into different shaders. So only an overlap within one is an error.
static LogicalResult checkEachFunction(ModuleOp module,
                                       ArrayRef<BoundRange> ranges) {
  ResourceUses uses(module);
  llvm::MapVector<Operation *, SmallVector<BoundRange>> groups;
  for (const BoundRange &range : ranges) {
    ArrayRef<HandleOpInterface> handles = uses.lookup(range.owner).handles;
    if (handles.empty())
      groups[module].push_back(range);
    for (HandleOpInterface handle : handles) {
      auto &group = groups[handle->getParentOfType<FunctionOpInterface>()];
      if (group.empty() || group.back().owner != range.owner)
        group.push_back(range);
    }
  }
  return success(llvm::all_of(groups, [](auto &group) {
    return succeeded(
        reportOverlaps(group.second, DiagnosticSeverity::Error, ""));
  }));
}

namespace {

struct VerifyBindings : hlslres::impl::VerifyBindingsPassBase<VerifyBindings> {
  using Base::Base;

  void runOnOperation() override {
    markAllAnalysesPreserved();
    if (warnLostBindings)
      warnOfOtherAPI(getOperation(), model);

    bool forD3D12 = model == BindingModel::D3D12;
    if (!forD3D12 && !warnOverlap)
      return;
    SmallVector<BoundRange> ranges;
    for (ResourceOp resource : getOperation().getOps<ResourceOp>())
      for (Part part : allParts)
        if (std::optional<Slot> slot = getSlot(resource, part))
          if (!resource.getUnused() && (part == Part::Register) == forD3D12)
            ranges.push_back(
                {resource, part, *slot,
                 getSize(part, resource.getRange(), flattenArrays)});
    ModuleOp module = getOperation();
    bool isIRLibrary =
        ProfileAttr::lookup(module).has(ProfileFlags::D3D12BindingsOnly) &&
        module.getOps<EntryPointOp>().empty();
    if (forD3D12 && isIRLibrary && failed(checkEachFunction(module, ranges)))
      return signalPassFailure();
    bool isError = forD3D12 && !isIRLibrary;
    if ((isError || warnOverlap) &&
        failed(reportOverlaps(ranges,
                              isError ? DiagnosticSeverity::Error
                                      : DiagnosticSeverity::Warning,
                              isError ? "" : " [-Wbinding-overlap]")))
      signalPassFailure();
  }
};

} // namespace
