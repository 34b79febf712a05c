// Reports overlapping bindings, and bindings meant for the other API.

#include "HLSLRes/Bindings/Passes.h"
#include "Overlaps.h"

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
    if (failed(reportOverlaps(ranges,
                              forD3D12 ? DiagnosticSeverity::Error
                                       : DiagnosticSeverity::Warning,
                              forD3D12 ? "" : " [-Wbinding-overlap]")))
      signalPassFailure();
  }
};

} // namespace
