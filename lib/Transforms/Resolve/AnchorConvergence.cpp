// Adds anchors before passes that do not know of convergence, and removes them.

#include "Transforms/PassDetail.h"
#include "Utils/Anchors.h"

#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_ANCHORCONVERGENCEPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

namespace {

struct AnchorConvergence
    : hlslres::impl::AnchorConvergencePassBase<AnchorConvergence> {
  using Base::Base;

  void runOnOperation() override {
    if (remove)
      getOperation().walk([](AnchorOp anchor) { anchor.erase(); });
    else
      addAnchors(getOperation());
  }
};

struct AnchorBeforeOtherPasses : PassInstrumentation {
  void runBeforePass(Pass *pass, Operation *op) override {
    StringRef name = pass->getArgument();
    // A nested pass shares its module with other threads, and follows the one
    // that starts it.
    if (!op->getParentOp() && !name.contains("hlslres") &&
        !name.starts_with("dxil-") &&
        op->getContext()->getLoadedDialect<HLSLResDialect>())
      addAnchors(op);
  }
};

} // namespace

void hlslres::protectConvergence(PassManager &pm) {
  pm.addInstrumentation(std::make_unique<AnchorBeforeOtherPasses>());
}
