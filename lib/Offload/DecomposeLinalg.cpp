// Spells out the linalg operations that stand for several loop nests.

#include "HLSLRes/Offload/Passes.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_DECOMPOSELINALGPASS
#include "HLSLRes/Offload/Passes.h.inc"

namespace {

struct DecomposeLinalg : impl::DecomposeLinalgPassBase<DecomposeLinalg> {
  void runOnOperation() override {
    getOperation()->walk([](linalg::SoftmaxOp op) {
      if (!op.hasPureTensorSemantics())
        return;
      IRRewriter rewriter(op);
      if (FailureOr<SmallVector<Value>> results =
              op.decomposeOperation(rewriter);
          succeeded(results))
        rewriter.replaceOp(op, *results);
    });
  }
};

} // namespace
} // namespace mlir::hlslres
