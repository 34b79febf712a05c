// Takes host_shared allocations out of their streams.

#include "HLSLRes/Offload/Passes.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_SHAREATONCEPASS
#include "HLSLRes/Offload/Passes.h.inc"

namespace {

struct ShareAtOnce : impl::ShareAtOncePassBase<ShareAtOnce> {
  void runOnOperation() override {
    getOperation()->walk([](gpu::AllocOp op) {
      if (!op.getHostShared() || !op.getAsyncToken())
        return;
      ImplicitLocOpBuilder builder(op.getLoc(), op);
      auto memory = gpu::AllocOp::create(
          builder, op.getType(), /*asyncToken=*/Type(), ValueRange(),
          op.getDynamicSizes(), op.getSymbolOperands(), /*hostShared=*/true);
      auto joined = gpu::WaitOp::create(builder, op.getAsyncToken().getType(),
                                        op.getAsyncDependencies());
      op.replaceAllUsesWith(
          ValueRange{memory.getMemref(), joined.getAsyncToken()});
      op.erase();
    });
  }
};

} // namespace
} // namespace mlir::hlslres
