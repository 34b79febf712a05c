// MLIR's conversions leave what they cannot lower, without a word.

#include "HLSLRes/Offload/Passes.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_VERIFYHOSTPASS
#include "HLSLRes/Offload/Passes.h.inc"

namespace {

struct VerifyHost : impl::VerifyHostPassBase<VerifyHost> {
  void runOnOperation() override {
    Operation *leftover = nullptr;
    getOperation()->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (op->getName().getDialectNamespace() == "llvm" ||
          isa<ModuleOp, gpu::BinaryOp, gpu::LaunchFuncOp>(op))
        return WalkResult::advance();
      // A cast is only the trace of another operation that is left.
      leftover = op;
      return isa<UnrealizedConversionCastOp>(op) ? WalkResult::advance()
                                                 : WalkResult::interrupt();
    });
    if (!leftover)
      return;
    emitError(leftover->getLoc(), "'")
        << leftover->getName() << "' runs on neither the device nor the host";
    signalPassFailure();
  }
};

} // namespace
} // namespace mlir::hlslres
