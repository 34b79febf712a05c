// Makes the kernels of the gpu.modules stand alone.

#include "Lift.h"

#include "DynamicMemory.h"
#include "HLSLRes/Conversion/GPUToHLSLRes/Passes.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "HLSLRes/Transforms/Passes.h"
#include "Transforms/Resolve/Inline.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVAttributes.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"

using namespace mlir;
using namespace mlir::hlslres;

static LogicalResult checkStorageClasses(gpu::GPUFuncOp kernel) {
  for (unsigned index : llvm::seq(kernel.getNumArguments())) {
    auto abi = kernel.getArgAttrOfType<spirv::InterfaceVarABIAttr>(
        index, spirv::getInterfaceVarABIAttrName());
    std::optional<spirv::StorageClass> storage =
        abi ? abi.getStorageClass() : std::nullopt;
    if (storage && storage != spirv::StorageClass::StorageBuffer &&
        storage != spirv::StorageClass::Uniform)
      return emitError(kernel.getArgument(index).getLoc())
             << "spirv.interface_var_abi may give an argument the storage "
                "class StorageBuffer or Uniform, not "
             << stringifyStorageClass(*storage);
  }
  return success();
}

/// The one that all the gpu.modules have, among their targets or around them.
static FailureOr<spirv::TargetEnvAttr> findTargetEnv(ModuleOp module) {
  spirv::TargetEnvAttr common;
  for (auto source : module.getOps<gpu::GPUModuleOp>()) {
    spirv::TargetEnvAttr own = spirv::lookupTargetEnv(source);
    if (ArrayAttr targets = source.getTargetsAttr())
      for (Attribute target : targets)
        if (auto environment = dyn_cast<spirv::TargetEnvAttr>(target))
          own = environment;
    if (own && common && own != common)
      return emitError(source.getLoc(),
                       "the kernels' modules have different "
                       "target environments; convert each alone");
    if (own)
      common = own;
  }
  return common;
}

/// Aims at the newest Vulkan whose SPIR-V the environment takes.
static void keepTargetEnv(ModuleOp module, spirv::TargetEnvAttr environment) {
  spirv::Version version = environment.getVersion();
  unsigned minor = (version >= spirv::Version::V_1_3) +
                   (version >= spirv::Version::V_1_5) +
                   (version >= spirv::Version::V_1_6);
  ProfileAttr old = ProfileAttr::lookup(module);
  module->setDiscardableAttr(
      HLSLResDialect::profileAttrName,
      ProfileAttr::get(module.getContext(), old.getShaderModel(),
                       old.getValidator(), llvm::VersionTuple(1, minor),
                       old.getFlags()));
  module->setDiscardableAttr(spirv::getTargetEnvAttrName(), environment);
}

static LogicalResult setBlockSizes(ModuleOp module, ArrayRef<int32_t> threads) {
  WalkResult result = module.walk([&](gpu::GPUFuncOp kernel) -> WalkResult {
    if (!kernel.isKernel())
      return success();
    if (failed(checkStorageClasses(kernel)))
      return failure();
    if (!kernel.getKnownBlockSize())
      kernel.setKnownBlockSizeAttr(spirv::lookupLocalWorkGroupSize(kernel));
    if (!kernel.getKnownBlockSize())
      kernel.setKnownBlockSize(threads);
    ArrayRef<int32_t> sizes = *kernel.getKnownBlockSize();
    if (sizes.size() == 3 && *llvm::min_element(sizes) > 0)
      return success();
    return emitError(kernel.getLoc(), "the kernel '")
           << kernel.getName() << "' needs known_block_size, launches of "
           << "one constant size, or the option threads=X,Y,Z";
  });
  return failure(result.wasInterrupted());
}

/// Moves what the gpu.modules hold into `module`, in place of everything else.
static LogicalResult replaceContent(ModuleOp module) {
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
  // Nothing outside can call a function of a shader.
  if (!kernels.empty())
    for (FunctionOpInterface helper : helpers)
      SymbolTable::setSymbolVisibility(helper,
                                       SymbolTable::Visibility::Private);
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

LogicalResult from_gpu::liftKernels(ModuleOp module,
                                    ArrayRef<int32_t> threads) {
  recordLaunchSizes(module, llvm::to_vector_of<Operation *>(
                                module.getOps<gpu::GPUModuleOp>()));
  FailureOr<spirv::TargetEnvAttr> environment = findTargetEnv(module);
  if (failed(environment) || failed(setBlockSizes(module, threads)) ||
      failed(replaceContent(module)))
    return failure();
  if (*environment)
    keepTargetEnv(module, *environment);
  return failure(failed(inlineHelpers(module)) ||
                 failed(allocateDynamicMemory(module)));
}
