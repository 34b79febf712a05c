// Applies our patterns and MLIR's to the kernels, and reports what is left.

#include "HLSLRes/Conversion/GPUToHLSLRes/Passes.h"

#include "Conversion/GPUToHLSLRes/Patterns/Patterns.h"
#include "Conversion/GPUToHLSLRes/Prepare/BFloat16.h"
#include "Conversion/GPUToHLSLRes/Prepare/Contractions.h"
#include "Conversion/GPUToHLSLRes/Prepare/Lift.h"
#include "Transforms/Legalize/LowerSCF.h"
#include "Utils/ReplaceTypes.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Affine/Transforms/Transforms.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_CONVERTGPUTOHLSLRESPASS
#include "HLSLRes/Conversion/GPUToHLSLRes/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

void hlslres::populateGPUToHLSLResPatterns(RewritePatternSet &patterns) {
  from_gpu::populateKernelPatterns(patterns);
  from_gpu::populateAllocationPatterns(patterns);
  from_gpu::populateViewPatterns(patterns);
  from_gpu::populateChoicePatterns(patterns);
  from_gpu::populateAccessPatterns(patterns);
  from_gpu::populateVectorAccessPatterns(patterns);
  from_gpu::populateIndexPatterns(patterns);
  from_gpu::populateThreadPatterns(patterns);
  from_gpu::populateMatrixPatterns(patterns);
  from_gpu::populateDotProductPatterns(patterns);
}

static SmallVector<Operation *> findFunctionsThatYieldMemRefs(ModuleOp module) {
  auto yieldsMemRef = [](RegionBranchTerminatorOpInterface exit) {
    return isa<scf::SCFDialect>(exit->getDialect()) &&
                   llvm::any_of(exit->getOperandTypes(),
                                llvm::IsaPred<MemRefType>)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  SmallVector<Operation *> functions;
  for (auto function : module.getOps<func::FuncOp>())
    if (function.walk(yieldsMemRef).wasInterrupted())
      functions.push_back(function);
  return functions;
}

static LogicalResult applyKernelPatterns(ModuleOp module) {
  RewritePatternSet patterns(module.getContext());
  populateGPUToHLSLResPatterns(patterns);
  populateAffineToStdConversionPatterns(patterns);
  populateAffineToVectorConversionPatterns(patterns);
  affine::populateAffineExpandIndexOpsPatterns(patterns);
  vector::populateVectorMaskLoweringPatternsForSideEffectingOps(patterns);
  arith::populateCeilFloorDivExpandOpsPatterns(patterns);
  // Merging equal blocks would change which lanes run together, and some of
  // MLIR's folders for vectors crash. hlslres-simplify folds later.
  if (failed(
          applyPatternsGreedily(module, std::move(patterns),
                                GreedyRewriteConfig()
                                    .enableFolding(false)
                                    .setRegionSimplificationLevel(
                                        GreedySimplifyRegionLevel::Disabled))))
    return module.emitError("the conversion does not come to an end");
  return success();
}

static bool isViewedInSeveralWidths(Value memory) {
  auto type = dyn_cast<MemRefType>(memory.getType());
  return type && !from_gpu::View::find(memory) &&
         !from_gpu::MemRefUses(memory).getElementType(type.getElementType());
}

static LogicalResult checkConverted(Operation *op) {
  StringRef dialect = op->getName().getDialectNamespace();
  if (auto kernel = dyn_cast<gpu::GPUFuncOp>(op))
    return emitError(op->getLoc(), "the kernel '")
           << kernel.getName() << "' takes an argument that no buffer can "
           << "hold; its type is " << kernel.getFunctionType();
  if (!isa<memref::ViewOp>(op) &&
      llvm::any_of(op->getResults(), isViewedInSeveralWidths))
    return emitError(op->getLoc(),
                     "an allocation under 'memref.view' must be accessed as "
                     "one type, or as numbers of one width");
  if (isa<UnrealizedConversionCastOp>(op) ||
      (dialect != "gpu" && dialect != "memref" &&
       llvm::none_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>)))
    return success();
  if (isa<memref::AllocOp, memref::AllocaOp>(op) && op->getNumOperands() > 0)
    return emitError(op->getLoc(), "'")
           << op->getName() << "' needs a static size and layout in a shader";
  if (isa<BranchOpInterface, arith::SelectOp>(op))
    return emitError(op->getLoc(),
                     "a memref that control flow chooses must come from "
                     "arguments, or from allocations made before the choice");
  return emitError(op->getLoc(), "'")
         << op->getName() << "' has no form in hlslres here";
}

namespace {

struct ConvertGPUToHLSLRes
    : hlslres::impl::ConvertGPUToHLSLResPassBase<ConvertGPUToHLSLRes> {
  using Base::Base;

  LogicalResult convert(ModuleOp module) {
    if (module.getOps<gpu::GPUModuleOp>().empty())
      return success();
    if (failed(from_gpu::liftKernels(module, *threads)) ||
        failed(from_gpu::useMatricesForContractions(module)) ||
        failed(from_gpu::emulateBFloat16(module)) ||
        failed(applyKernelPatterns(module)))
      return failure();
    // The patterns choose among memrefs at branches, not at regions.
    SmallVector<Operation *> functions = findFunctionsThatYieldMemRefs(module);
    for (Operation *function : functions)
      if (failed(lowerSCF(function)))
        return failure();
    if (!functions.empty() && failed(applyKernelPatterns(module)))
      return failure();

    for (Operation &op : llvm::make_early_inc_range(module.getOps()))
      if (isa<memref::GlobalOp>(op))
        op.erase();
    if (module
            .walk<WalkOrder::PreOrder>(
                [](Operation *op) { return WalkResult(checkConverted(op)); })
            .wasInterrupted())
      return failure();
    replaceTypes(module, from_gpu::convertMatrixType);
    return success();
  }

  void runOnOperation() override {
    if (failed(convert(getOperation())))
      signalPassFailure();
  }
};

} // namespace

void hlslres::registerGPUToHLSLResPatternSets(DialectRegistry &registry) {
  auto apply = [](ModuleOp module, PatternSelector select) {
    RewritePatternSet patterns(module.getContext());
    populateGPUToHLSLResPatterns(patterns);
    select(patterns);
    return applyPatternsOnly(module, std::move(patterns));
  };
  registerPatternSet(registry, {"convert-gpu-to-hlslres", apply},
                     [](MLIRContext *context) {
                       context->loadDialect<func::FuncDialect, scf::SCFDialect,
                                            vector::VectorDialect>();
                     });
}
