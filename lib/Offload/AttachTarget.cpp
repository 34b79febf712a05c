// Says what the gpu.modules are compiled for.

#include "HLSLRes/Dialect/HLSLRes/Attributes.h"
#include "HLSLRes/Dialect/HLSLRes/Dialect.h"
#include "HLSLRes/Offload/Passes.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_ATTACHTARGETPASS
#include "HLSLRes/Offload/Passes.h.inc"

namespace {

struct AttachTarget : impl::AttachTargetPassBase<AttachTarget> {
  using Base::Base;

  void runOnOperation() override {
    std::optional<GraphicsAPI> known = symbolizeGraphicsAPI(api);
    if (!known) {
      emitError(getOperation().getLoc())
          << "expected the api 'vulkan' or 'd3d12', but found '"
          << api.getValue() << "'";
      return signalPassFailure();
    }
    Builder builder(&getContext());
    auto target = builder.getAttr<TargetAttr>(
        *known, flags.empty() ? StringAttr() : builder.getStringAttr(flags));
    for (auto module : getOperation().getOps<gpu::GPUModuleOp>()) {
      // A launch takes the first object.
      SmallVector<Attribute> targets{target};
      if (ArrayAttr old = module.getTargetsAttr())
        llvm::append_range(targets, old);
      if (llvm::none_of(llvm::drop_begin(targets), llvm::IsaPred<TargetAttr>))
        module.setTargetsAttr(builder.getArrayAttr(targets));
    }
  }
};

} // namespace
} // namespace mlir::hlslres
