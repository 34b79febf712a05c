// Adds anchors before passes that do not know of convergence, and removes them.

#include "Transforms/PassDetail.h"
#include "Utils/Flow/Anchors.h"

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
      for (AnchorOp anchor : findOps<AnchorOp>(getOperation()))
        anchor.erase();
    else
      addAnchors(getOperation());
  }
};

} // namespace
