// Lifts kernels out of their gpu.module and applies the patterns.

#include "HLSLRes/Conversion/GPUToHLSLRes/Passes.h"

#include "HLSLRes/Transforms/Passes.h"
#include "Patterns.h"
#include "Transforms/Inline.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/Affine/Transforms/Transforms.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Transforms/DialectConversion.h"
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
  from_gpu::populateChoicePatterns(patterns);
  from_gpu::populateAccessPatterns(patterns);
  from_gpu::populateVectorAccessPatterns(patterns);
  from_gpu::populateIndexPatterns(patterns);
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
  // These describe the host or another target.
  for (NamedAttribute attribute : module->getAttrDictionary())
    if (llvm::is_contained({"dlti", "gpu", "llvm", "spirv", "transform"},
                           attribute.getName().strref().split('.').first))
      module->removeAttr(attribute.getName());
  return result;
}

static bool isKernel(FunctionOpInterface function) {
  auto kernel = dyn_cast<gpu::GPUFuncOp>(*function);
  return kernel && kernel.isKernel();
}

/// Only a kernel knows its group's size and what its memrefs are views of.
static bool needsItsKernel(FunctionOpInterface function) {
  auto isMemRef = llvm::IsaPred<BaseMemRefType>;
  auto visit = [&](Operation *op) {
    return isa<gpu::BlockDimOp, gpu::GridDimOp, gpu::AllReduceOp>(op) ||
                   llvm::any_of(op->getOperandTypes(), isMemRef)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return llvm::any_of(function.getArgumentTypes(), isMemRef) ||
         function.walk(visit).wasInterrupted();
}

static LogicalResult inlineHelpers(ModuleOp module) {
  SmallVector<FunctionOpInterface> kernels, helpers;
  for (auto function : module.getOps<FunctionOpInterface>())
    (isKernel(function) ? kernels : helpers).push_back(function);
  if (llvm::none_of(helpers, needsItsKernel))
    return success();
  SymbolTableCollection symbols;
  for (FunctionOpInterface kernel : kernels)
    if (failed(inlineCalls(kernel, symbols, InlinePassOptions().maxOperations)))
      return failure();
  for (FunctionOpInterface helper : helpers)
    helper.erase();
  return success();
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

static LogicalResult lowerToBranches(ArrayRef<Operation *> functions) {
  MLIRContext *context = functions.front()->getContext();
  RewritePatternSet patterns(context);
  populateSCFToControlFlowConversionPatterns(patterns);
  ConversionTarget target(*context);
  target
      .addIllegalOp<scf::ExecuteRegionOp, scf::ForallOp, scf::ForOp, scf::IfOp,
                    scf::IndexSwitchOp, scf::ParallelOp, scf::WhileOp>();
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
  return applyPartialConversion(functions, target, std::move(patterns));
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
      // Looked at as a mere attribute, so that spirv need not be linked.
      if (Attribute abi = kernel->getAttr("spirv.entry_point_abi"))
        abi.walk([&](DenseI32ArrayAttr size) {
          if (!kernel.getKnownBlockSize())
            kernel.setKnownBlockSizeAttr(size);
        });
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
    if (failed(setBlockSizes(module)) || failed(liftKernels(module)) ||
        failed(inlineHelpers(module)) || failed(applyKernelPatterns(module)))
      return failure();
    // The patterns choose among memrefs at branches, not at regions.
    SmallVector<Operation *> functions = findFunctionsThatYieldMemRefs(module);
    if (!functions.empty() && (failed(lowerToBranches(functions)) ||
                               failed(applyKernelPatterns(module))))
      return failure();

    for (Operation &op : llvm::make_early_inc_range(module.getOps()))
      if (isa<memref::GlobalOp>(op))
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
