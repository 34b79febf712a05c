// Decides whether wave matrices become cooperative matrices. One value may meet
// any other, so it is all of them or none.

#include "Analysis/Alignment.h"
#include "HLSLRes/Conversion/HLSLResToSPIRV/Passes.h"
#include "TargetEnv.h"
#include "Utils/Cell.h"
#include "Utils/Math/WaveMatrices.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_SPIRVFITWAVEMATRICESPASS
#include "HLSLRes/Conversion/HLSLResToSPIRV/Passes.h.inc"

namespace spirv_lowering {

static bool hasCooperativeMatrices(ModuleOp module,
                                   ArrayRef<std::string> extensions) {
  unsigned minor = *ProfileAttr::lookup(module).getVulkan().getMinor();
  auto allows = [&](StringRef name) {
    return spirv_ext::allowsExtension(extensions, name);
  };
  spirv::TargetEnvAttr target = findTargetEnv(module);
  return minor >= 1 && allows("SPV_KHR_cooperative_matrix") &&
         (minor >= 2 || allows("SPV_KHR_vulkan_memory_model")) &&
         (!target || spirv::TargetEnv(target).allows(
                         spirv::Capability::CooperativeMatrixKHR));
}

/// Vulkan wants each row or column to start at a multiple of its size, or of 16
/// bytes.
template <typename AccessOp>
static StringRef findObstacleToAccess(AccessOp op) {
  WaveMatrixType type = op.getMatrix().getType();
  Type element = type.getElementType();
  if (isa<RefType>(op.getRoot().getType()) &&
      getCellType(op.getRoot()).getIntOrFloatBitWidth() !=
          element.getIntOrFloatBitWidth())
    return "its elements are not packed in groupshared memory";
  uint32_t size = element.getIntOrFloatBitWidth() / 8;
  uint32_t length = op.getColumnMajor() ? type.getRows() : type.getColumns();
  uint32_t step = std::clamp(llvm::bit_ceil(length * size), 4U, 16U) / size;
  if (op.getStride() % step != 0 || getKnownAlignment(op.getOffset()) < step)
    return "its offset and stride are not known to be aligned";
  return "";
}

static bool isListed(WaveMatrixMultiplyOp op) {
  spirv::TargetEnvAttr target = findTargetEnv(op->getParentOfType<ModuleOp>());
  ArrayAttr listed =
      target ? target.getResourceLimits().getCooperativeMatrixPropertiesKhr()
             : nullptr;
  if (!listed)
    return true;
  auto holds = [](WaveMatrixType matrix, Type type, bool isSigned) {
    return type.isInteger() ? matrix.getElementType().isInteger(
                                  type.getIntOrFloatBitWidth()) &&
                                  (type.isSignlessInteger() ||
                                   type.isSignedInteger() == isSigned)
                            : matrix.getElementType() == type;
  };
  bool isSigned = op.getLhsSigned() || op.getRhsSigned();
  return llvm::any_of(
      listed.getAsRange<spirv::CooperativeMatrixPropertiesKHRAttr>(),
      [&](spirv::CooperativeMatrixPropertiesKHRAttr kind) {
        return kind.getMSize() == op.getType().getRows() &&
               kind.getNSize() == op.getType().getColumns() &&
               kind.getKSize() == op.getLhs().getType().getColumns() &&
               holds(op.getLhs().getType(), kind.getAType(),
                     op.getLhsSigned()) &&
               holds(op.getRhs().getType(), kind.getBType(),
                     op.getRhsSigned()) &&
               holds(op.getType(), kind.getCType(), isSigned) &&
               holds(op.getType(), kind.getResultType(), isSigned) &&
               !kind.getAccSat() &&
               kind.getScope().getValue() == spirv::Scope::Subgroup;
      });
}

/// Empty if there is none.
static StringRef findObstacle(Operation *op) {
  return TypeSwitch<Operation *, StringRef>(op)
      .Case<WaveMatrixLoadOp, WaveMatrixStoreOp>(
          [](auto access) { return findObstacleToAccess(access); })
      .Case([](WaveMatrixMultiplyOp product) -> StringRef {
        return isListed(product) ? ""
                                 : "spirv.target_env lists no such product";
      })
      .Case([](arith::SelectOp select) -> StringRef {
        return isa<WaveMatrixType>(select.getType())
                   ? "it selects one of two matrices"
                   : "";
      })
      .Case([](ResourceOp resource) -> StringRef {
        return resource.getType().has(ResourceFlags::Coherent)
                   ? "it is globally coherent"
                   : "";
      })
      .Case([](EntryPointOp entry) -> StringRef {
        auto threads = entry.getThreads();
        return !threads || threads->front() % 4 != 0
                   ? "a row of its threads does not fill a wave"
                   : "";
      })
      .Default(StringRef());
}

static bool warnOfObstacle(ModuleOp module) {
  return module
      .walk([](Operation *op) {
        StringRef obstacle = findObstacle(op);
        if (obstacle.empty())
          return WalkResult::advance();
        emitWarning(op->getLoc())
            << "'" << op->getName() << "' keeps the shader from using "
            << "cooperative matrices: " << obstacle << " [-Wplain-matrices]";
        return WalkResult::interrupt();
      })
      .wasInterrupted();
}

} // namespace spirv_lowering

namespace {

struct FitWaveMatrices : impl::SPIRVFitWaveMatricesPassBase<FitWaveMatrices> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (findWaveMatrixOps(module).empty() ||
        (spirv_lowering::hasCooperativeMatrices(module, *extensions) &&
         !spirv_lowering::warnOfObstacle(module)))
      return;
    if (failed(expandWaveMatrices(module, /*trustsWaveSize=*/false)))
      signalPassFailure();
  }
};

} // namespace
} // namespace mlir::hlslres
