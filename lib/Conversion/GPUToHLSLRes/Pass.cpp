// Lifts kernels out of their gpu.module and applies the patterns.

#include "HLSLRes/Conversion/GPUToHLSLRes/Passes.h"

#include "View.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_CONVERTGPUTOHLSLRESPASS
#include "HLSLRes/Conversion/GPUToHLSLRes/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

void hlslres::populateGPUToHLSLResPatterns(RewritePatternSet &patterns) {
  from_gpu::populateKernelPatterns(patterns);
  from_gpu::populateMemoryPatterns(patterns);
  from_gpu::populateThreadPatterns(patterns);
}

/// Moves what the gpu.modules hold into `module`, in place of everything else.
static LogicalResult liftKernels(ModuleOp module) {
  for (Operation &op : llvm::make_early_inc_range(module.getOps()))
    if (!isa<gpu::GPUModuleOp>(op))
      op.erase();
  auto sources = llvm::to_vector(module.getOps<gpu::GPUModuleOp>());
  for (gpu::GPUModuleOp source : sources)
    source->remove();

  SymbolTable all(module);
  LogicalResult result = success();
  for (OwningOpRef<gpu::GPUModuleOp> source : sources) {
    SymbolTable own(*source);
    for (auto symbol : source->getOps<SymbolOpInterface>())
      if (all.lookup(symbol.getNameAttr()) &&
          failed(own.renameToUnique(symbol, {&all})))
        result = symbol->emitError("cannot be given a name of its own");
    for (Operation &op : llvm::make_early_inc_range(source->getOps())) {
      op.moveBefore(module.getBody(), module.end());
      if (isa<SymbolOpInterface>(op))
        all.insert(&op);
    }
  }
  module->removeAttr(gpu::GPUDialect::getContainerModuleAttrName());
  return result;
}

static LogicalResult checkConverted(Operation *op) {
  StringRef dialect = op->getName().getDialectNamespace();
  if (auto kernel = dyn_cast<gpu::GPUFuncOp>(op))
    return emitError(op->getLoc(), "the kernel '")
           << kernel.getName() << "' takes an argument that no buffer can "
           << "hold; its type is " << kernel.getFunctionType();
  if (isa<UnrealizedConversionCastOp>(op) ||
      (dialect != "gpu" && dialect != "memref" &&
       llvm::none_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>)))
    return success();
  return emitError(op->getLoc(), "'")
         << op->getName() << "' has no form in hlslres here";
}

namespace {

struct ConvertGPUToHLSLRes
    : hlslres::impl::ConvertGPUToHLSLResPassBase<ConvertGPUToHLSLRes> {
  using Base::Base;

  LogicalResult setBlockSizes(ModuleOp module) {
    // Null where the launches do not agree on constants.
    DenseMap<Operation *, DenseI32ArrayAttr> launched;
    SymbolTableCollection symbols;
    module.walk([&](gpu::LaunchFuncOp launch) {
      SmallVector<int32_t> sizes;
      for (Value size : {launch.getBlockSizeX(), launch.getBlockSizeY(),
                         launch.getBlockSizeZ()})
        if (std::optional<int64_t> known = getConstantIntValue(size))
          sizes.push_back(*known);
      auto size = DenseI32ArrayAttr::get(&getContext(), sizes);
      auto [entry, isNew] = launched.try_emplace(
          symbols.lookupSymbolIn(module, launch.getKernel()), size);
      if (sizes.size() != 3 || entry->second != size)
        entry->second = {};
    });

    WalkResult result = module.walk([&](gpu::GPUFuncOp kernel) -> WalkResult {
      if (!kernel.isKernel())
        return success();
      if (!kernel.getKnownBlockSize())
        kernel.setKnownBlockSizeAttr(launched.lookup(kernel));
      if (!kernel.getKnownBlockSize())
        kernel.setKnownBlockSize(*threads);
      ArrayRef<int32_t> sizes = *kernel.getKnownBlockSize();
      if (sizes.size() == 3 && *llvm::min_element(sizes) > 0)
        return success();
      return emitError(kernel.getLoc(), "the kernel '")
             << kernel.getName() << "' needs known_block_size, launches of "
             << "one constant size, or the option threads=X,Y,Z";
    });
    return failure(result.wasInterrupted());
  }

  LogicalResult convert(ModuleOp module) {
    if (module.getOps<gpu::GPUModuleOp>().empty())
      return success();
    if (failed(setBlockSizes(module)) || failed(liftKernels(module)))
      return failure();

    RewritePatternSet patterns(&getContext());
    populateGPUToHLSLResPatterns(patterns);
    populateAffineToStdConversionPatterns(patterns);
    arith::populateCeilFloorDivExpandOpsPatterns(patterns);
    // Merging equal blocks would change which lanes run together.
    if (failed(applyPatternsGreedily(
            module, std::move(patterns),
            GreedyRewriteConfig().setRegionSimplificationLevel(
                GreedySimplifyRegionLevel::Disabled))))
      return module.emitError("the conversion does not come to an end");

    for (Operation &op : llvm::make_early_inc_range(module.getOps()))
      if (op.getName().getStringRef() == "memref.global")
        op.erase();
    return failure(module
                       .walk<WalkOrder::PreOrder>([](Operation *op) {
                         return WalkResult(checkConverted(op));
                       })
                       .wasInterrupted());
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
