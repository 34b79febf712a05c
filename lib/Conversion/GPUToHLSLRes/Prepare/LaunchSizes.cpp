// Tells each kernel what its launches agree on.

#include "DynamicMemory.h"
#include "HLSLRes/Conversion/GPUToHLSLRes/Passes.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;

namespace {

/// Each is null unless it is a constant.
struct LaunchSizes {
  explicit LaunchSizes(gpu::LaunchFuncOp launch) {
    Builder builder(launch.getContext());
    SmallVector<int32_t> sizes;
    for (Value size : {launch.getBlockSizeX(), launch.getBlockSizeY(),
                       launch.getBlockSizeZ()})
      if (std::optional<int64_t> known = getConstantIntValue(size))
        sizes.push_back(*known);
    if (sizes.size() == 3)
      threads = builder.getDenseI32ArrayAttr(sizes);
    if (Value bytes = launch.getDynamicSharedMemorySize())
      if (std::optional<int64_t> known = getConstantIntValue(bytes))
        sharedBytes = builder.getI64IntegerAttr(*known);
  }

  DenseI32ArrayAttr threads;
  IntegerAttr sharedBytes;
};

} // namespace

void hlslres::recordLaunchSizes(Operation *host,
                                ArrayRef<Operation *> modules) {
  DenseMap<std::pair<StringAttr, StringAttr>, LaunchSizes> common;
  host->walk([&](gpu::LaunchFuncOp launch) {
    LaunchSizes own(launch);
    LaunchSizes &all =
        common
            .try_emplace({launch.getKernelModuleName(), launch.getKernelName()},
                         own)
            .first->second;
    if (all.threads != own.threads)
      all.threads = {};
    if (all.sharedBytes != own.sharedBytes)
      all.sharedBytes = {};
  });
  for (Operation *module : modules)
    module->walk([&](gpu::GPUFuncOp kernel) {
      auto found = common.find(
          {SymbolTable::getSymbolName(module), kernel.getNameAttr()});
      if (found == common.end())
        return;
      if (!kernel.getKnownBlockSize() &&
          !spirv::lookupLocalWorkGroupSize(kernel))
        kernel.setKnownBlockSizeAttr(found->second.threads);
      if (IntegerAttr bytes = found->second.sharedBytes)
        kernel->setDiscardableAttr(from_gpu::sharedBytesAttrName, bytes);
    });
}
