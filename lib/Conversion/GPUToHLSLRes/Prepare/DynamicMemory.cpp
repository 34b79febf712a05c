// Gives gpu.dynamic_shared_memory the fixed size that a shader needs.

#include "DynamicMemory.h"

#include "Analysis/LaneShape.h"
#include "Conversion/GPUToHLSLRes/Patterns/View.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::from_gpu;

/// Where the last view ends; nothing unless each use is a view of known place.
static std::optional<int64_t>
findExtent(ArrayRef<gpu::DynamicSharedMemoryOp> requests) {
  int64_t extent = 0;
  for (Operation *request : requests) {
    for (Operation *user : request->getUsers()) {
      auto view = dyn_cast<memref::ViewOp>(user);
      if (!view || !view.getType().hasStaticShape())
        return std::nullopt;
      std::optional<int64_t> shift = getConstantIntValue(view.getByteShift());
      uint64_t count = countPositions(view.getType().getShape());
      if (!shift || !llvm::isUInt<32>(*shift) || !llvm::isUInt<32>(count))
        return std::nullopt;
      extent = std::max(
          extent, *shift + int64_t(count) *
                               getViewedSize(view.getType().getElementType()));
    }
  }
  return extent;
}

LogicalResult from_gpu::allocateDynamicMemory(ModuleOp module) {
  for (auto kernel : module.getOps<gpu::GPUFuncOp>()) {
    SmallVector<gpu::DynamicSharedMemoryOp> requests;
    kernel.walk([&](gpu::DynamicSharedMemoryOp op) { requests.push_back(op); });
    if (requests.empty() || !kernel.isKernel())
      continue;
    auto launched = kernel->getAttrOfType<IntegerAttr>(sharedBytesAttrName);
    std::optional<int64_t> bytes = launched && launched.getInt() > 0
                                       ? launched.getInt()
                                       : findExtent(requests);
    if (!bytes)
      return emitError(
          requests.front().getLoc(),
          "'gpu.dynamic_shared_memory' needs launches of one "
          "constant size, or only views of constant place and size");

    auto builder = ImplicitLocOpBuilder::atBlockBegin(requests.front().getLoc(),
                                                      &kernel.front());
    MemRefType type = requests.front().getType();
    Value memory = memref::CastOp::create(
        builder, type, memref::AllocOp::create(builder, type.clone(*bytes)));
    for (gpu::DynamicSharedMemoryOp request : requests) {
      request.replaceAllUsesWith(memory);
      request.erase();
    }
  }
  return success();
}
