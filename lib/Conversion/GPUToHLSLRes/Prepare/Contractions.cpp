#include "Contractions.h"

#include "Conversion/GPUToHLSLRes/Patterns/View.h"
#include "mlir/Conversion/VectorToGPU/VectorToGPU.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace mlir::hlslres;

static bool dependsOnOperandsAlone(Operation *op) {
  if (isa<gpu::BlockDimOp, gpu::BlockIdOp, gpu::GridDimOp, gpu::NumSubgroupsOp,
          gpu::SubgroupIdOp, gpu::SubgroupSizeOp, VectorTransferOpInterface>(
          op))
    return true;
  return !isa<gpu::GPUDialect, HLSLResDialect>(op->getDialect()) &&
         op->getNumRegions() == 0 && isMemoryEffectFree(op);
}

/// Whether every lane of a subgroup reaches `access` together, with the same
/// operands. What such an access reads is the same in all lanes too.
static bool isSameInAllLanes(Operation *access) {
  SetVector<Operation *> sources;
  sources.insert(access);
  for (size_t next = 0; next < sources.size(); ++next) {
    Operation *op = sources[next];
    if (isa<gpu::GPUFuncOp>(op))
      continue;
    if (isa<scf::ForOp, scf::IfOp>(op)) {
      for (Region &region : op->getRegions())
        for (Block &block : region)
          sources.insert(block.getTerminator());
    } else if (!dependsOnOperandsAlone(op)) {
      return false;
    }
    sources.insert(op->getParentOp());
    for (Value operand : op->getOperands()) {
      // Each thread has its own copy of private memory.
      if (auto memref = dyn_cast<MemRefType>(operand.getType());
          memref && memref.getMemorySpace() &&
          from_gpu::getSpace(memref) == MemorySpace::Local)
        return false;
      Operation *source = operand.getDefiningOp();
      sources.insert(source ? source : operand.getParentBlock()->getParentOp());
    }
  }
  return true;
}

/// A factor before it is extended.
static Value getNarrowFactor(Value factor) {
  Operation *source = factor.getDefiningOp();
  return isa_and_present<arith::ExtFOp, arith::ExtSIOp, arith::ExtUIOp>(source)
             ? source->getOperand(0)
             : factor;
}

static bool isListedProduct(vector::ContractionOp op, ArrayAttr listed) {
  auto sum = dyn_cast<VectorType>(op.getAccType());
  if (!sum || sum.getRank() != 2 || op.getLhsType().getRank() != 2 ||
      op.getRhsType().getRank() != 2 || op.isMasked() ||
      op.getKind() != vector::CombiningKind::ADD)
    return false;
  auto holds = [](Value vector, Type type) {
    Type element = getElementTypeOrSelf(vector);
    return type.isInteger() ? element.isInteger(type.getIntOrFloatBitWidth())
                            : element == type;
  };
  return llvm::any_of(
      listed.getAsRange<spirv::CooperativeMatrixPropertiesKHRAttr>(),
      [&](spirv::CooperativeMatrixPropertiesKHRAttr kind) {
        return kind.getMSize() == sum.getDimSize(0) &&
               kind.getNSize() == sum.getDimSize(1) &&
               kind.getMSize() * kind.getKSize() ==
                   op.getLhsType().getNumElements() &&
               holds(getNarrowFactor(op.getLhs()), kind.getAType()) &&
               holds(getNarrowFactor(op.getRhs()), kind.getBType()) &&
               holds(op.getAcc(), kind.getCType());
      });
}

static bool suitsMatrices(gpu::GPUFuncOp kernel,
                          spirv::ResourceLimitsAttr limits) {
  if (!kernel.isKernel() || !kernel.getBody().hasOneBlock() ||
      limits.getSubgroupSize() <= 0 ||
      kernel.getKnownBlockSize()->front() % limits.getSubgroupSize() != 0)
    return false;
  bool hasProduct = false;
  WalkResult result = kernel.walk([&](Operation *op) {
    auto product = dyn_cast<vector::ContractionOp>(op);
    auto transfer = dyn_cast<VectorTransferOpInterface>(op);
    hasProduct |= bool(product);
    if (product &&
        !isListedProduct(product, limits.getCooperativeMatrixPropertiesKhr()))
      return WalkResult::interrupt();
    if (transfer && transfer.getVectorType().getRank() == 2 &&
        !isSameInAllLanes(op))
      return WalkResult::interrupt();
    return WalkResult::advance();
  });
  return hasProduct && !result.wasInterrupted();
}

LogicalResult from_gpu::useMatricesForContractions(ModuleOp module) {
  spirv::TargetEnvAttr target = spirv::lookupTargetEnv(module);
  if (!target ||
      !target.getResourceLimits().getCooperativeMatrixPropertiesKhr() ||
      !spirv::TargetEnv(target).allows(spirv::Capability::CooperativeMatrixKHR))
    return success();
  for (auto kernel : module.getOps<gpu::GPUFuncOp>()) {
    if (!suitsMatrices(kernel, target.getResourceLimits()))
      continue;
    // A contraction extends floats by itself, as the hardware does.
    kernel.walk([](vector::ContractionOp op) {
      for (OpOperand &factor : op->getOpOperands().take_front(2))
        if (factor.get().getDefiningOp<arith::ExtFOp>())
          factor.set(getNarrowFactor(factor.get()));
    });
    RewritePatternSet patterns(module.getContext());
    populatePrepareVectorToMMAPatterns(patterns);
    IRRewriter rewriter(module.getContext());
    if (failed(applyPatternsGreedily(
            kernel, std::move(patterns),
            GreedyRewriteConfig()
                .enableFolding(false)
                .setRegionSimplificationLevel(
                    GreedySimplifyRegionLevel::Disabled))) ||
        failed(convertVectorToMMAOps(rewriter, kernel)))
      return kernel.emitError("its contractions cannot become matrix products");
  }
  return success();
}
