#include "Simplify.h"

#include "ControlFlowGraph.h"
#include "HLSLRes/Conversion/HLSLResToSPIRV/HLSLResToSPIRV.h"
#include "HLSLRes/Dialect/SPIRVExt/Ops.h"
#include "Utils/Labels.h"
#include "Utils/Simplify/Sweep.h"

namespace mlir::hlslres::spirv_lowering {

static bool isPlainLoad(Operation *op) {
  auto load = dyn_cast<spirv::LoadOp>(op);
  return load && !load.getMemoryAccess();
}

/// Whether the result depends on nothing but the operands.
static bool isRepeatable(Operation *op, bool isPure) {
  using spirv::StorageClass;
  if (op->getNumResults() != 1 || op->getNumRegions())
    return false;
  if (isPlainLoad(op)) {
    auto storage =
        cast<spirv::PointerType>(op->getOperand(0).getType()).getStorageClass();
    // The bool HelperInvocation changes at a discard.
    if (storage == StorageClass::Input)
      return !isBool(op->getResult(0).getType());
    return storage == StorageClass::UniformConstant ||
           storage == StorageClass::Uniform ||
           storage == StorageClass::PushConstant ||
           storage == StorageClass::ShaderRecordBufferKHR;
  }
  // The stock dialect calls some operations across lanes pure.
  return isa<spirv_ext::SampledImageOp>(op) ||
         ((isPure || isMemoryEffectFree(op)) &&
          !op->getName().getStringRef().contains("Group") &&
          !isa<spirv::KHRCooperativeMatrixMulAddOp>(op));
}

static bool isDead(Operation *op) {
  return op->use_empty() && op->getNumResults() && !op->getNumRegions() &&
         (isPlainLoad(op) ||
          isa<spirv::VariableOp, spirv_ext::SampledImageOp>(op) ||
          isMemoryEffectFree(op));
}

namespace {
class LoweredSweep final : public Sweep {
  using Sweep::Sweep;

  Reach getReach(Operation *op, const Kind &kind) override {
    if (!isRepeatable(op, kind.isPure))
      return Reach::Nowhere;
    // A sampled image may be used only in its own SPIR-V block.
    if (isa<spirv_ext::SampledImageOp>(op))
      return Reach::Stretch;
    return isGlobalValue(op) ? Reach::Function : Reach::Below;
  }
  bool endsStretch(Operation *op) override { return op->getNumRegions(); }
};
} // namespace

void simplify(Region &region) {
  std::shared_ptr<SweepRules> rules = SweepRules::getCached(
      region.getContext(), populateSPIRVSimplificationPatterns);
  FlowGraph graph(region);
  LoweredSweep(region, *rules).run(graph);
  for (Block *block : llvm::reverse(graph.getBlocks()))
    for (Operation &op : llvm::make_early_inc_range(llvm::reverse(*block)))
      if (isDead(&op))
        op.erase();
}

namespace {
class CombinerPattern final : public RewritePattern {
public:
  CombinerPattern(const Combiner &combiner, MLIRContext *context)
      : RewritePattern(RegisteredOperationName::lookup(combiner.root, context)
                           ->getStringRef(),
                       /*benefit=*/1, context),
        label(*this, combiner.label), combine(combiner.combine) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    Emitter e(rewriter, op->getLoc());
    Value better = combine(e, op);
    if (!better)
      return rewriter.notifyMatchFailure(op, "nothing shorter is known");
    rewriter.replaceOp(op, better);
    return success();
  }

private:
  FamilyLabel label;
  decltype(Combiner::combine) combine;
};
} // namespace

} // namespace mlir::hlslres::spirv_lowering

void mlir::hlslres::populateSPIRVSimplificationPatterns(
    RewritePatternSet &patterns) {
  using namespace spirv_lowering;
  for (const Combiner &combiner : getCombiners())
    patterns.add<CombinerPattern>(combiner, patterns.getContext());
}
