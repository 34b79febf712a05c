// Spells out wave matrices in ordinary arithmetic.

#include "Transforms/PassDetail.h"
#include "Utils/Math/WaveMatrices.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_EXPANDWAVEMATRICESPASS
#include "HLSLRes/Transforms/Passes.h.inc"

namespace {

struct ExpandWaveMatrices
    : impl::ExpandWaveMatricesPassBase<ExpandWaveMatrices> {
  void runOnOperation() override {
    if (failed(expandWaveMatrices(getOperation(), /*trustsWaveSize=*/true)))
      signalPassFailure();
  }
};

} // namespace
} // namespace mlir::hlslres
