// Allocates on the device what only kernels access.

#include "HLSLRes/Offload/Passes.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_PLACEBUFFERSPASS
#include "HLSLRes/Offload/Passes.h.inc"

/// The deallocations of `memref`; nothing if the host may access it.
static std::optional<SmallVector<memref::DeallocOp>>
findDeallocations(Value memref) {
  SmallVector<memref::DeallocOp> deallocations;
  SmallVector<Value> views{memref};
  while (!views.empty()) {
    Value view = views.pop_back_val();
    for (Operation *user : view.getUsers()) {
      if (auto deallocation = dyn_cast<memref::DeallocOp>(user))
        deallocations.push_back(deallocation);
      else if (isa<ViewLikeOpInterface>(user))
        views.push_back(user->getResult(0));
      else if (!isa<gpu::LaunchFuncOp, memref::DimOp>(user))
        return std::nullopt;
    }
  }
  return deallocations;
}

static void moveToDevice(memref::AllocOp allocation) {
  auto deallocations = findDeallocations(allocation);
  if (!deallocations || allocation->getParentOfType<gpu::GPUModuleOp>() ||
      allocation->getParentOfType<gpu::LaunchOp>())
    return;
  ImplicitLocOpBuilder builder(allocation.getLoc(), allocation);
  Value memory =
      gpu::AllocOp::create(builder, allocation.getType(), /*asyncToken=*/Type(),
                           ValueRange(), allocation.getDynamicSizes(),
                           allocation.getSymbolOperands())
          .getMemref();
  allocation.replaceAllUsesWith(memory);
  allocation.erase();
  for (memref::DeallocOp deallocation : *deallocations) {
    builder.setInsertionPoint(deallocation);
    gpu::DeallocOp::create(builder, /*asyncToken=*/Type(), ValueRange(),
                           memory);
    deallocation.erase();
  }
}

namespace {

struct PlaceBuffers : impl::PlaceBuffersPassBase<PlaceBuffers> {
  void runOnOperation() override {
    SmallVector<memref::AllocOp> allocations;
    getOperation()->walk(
        [&](memref::AllocOp op) { allocations.push_back(op); });
    llvm::for_each(allocations, moveToDevice);
  }
};

} // namespace
} // namespace mlir::hlslres
