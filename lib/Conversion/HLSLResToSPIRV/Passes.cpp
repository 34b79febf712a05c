// The passes of the SPIR-V back end and their pattern sets.

#include "Conversion/HLSLResToSPIRV/Finish/ControlFlowGraph.h"
#include "Conversion/HLSLResToSPIRV/Finish/Simplify.h"
#include "Conversion/HLSLResToSPIRV/Patterns/Lowering.h"
#include "Conversion/HLSLResToSPIRV/Prepare/TargetEnv.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_CONVERTHLSLRESTOSPIRVPASS
#define GEN_PASS_DEF_SPIRVSIMPLIFYPASS
#define GEN_PASS_DEF_SPIRVSTRUCTURIZEPASS
#define GEN_PASS_DEF_SPIRVINFERREQUIREMENTSPASS
#include "HLSLRes/Conversion/HLSLResToSPIRV/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::spirv_lowering;

static RewritePatternSet
getLowerings(MLIRContext *context,
             const HLSLResToSPIRVTypeConverter &converter) {
  RewritePatternSet patterns(context);
  populateHLSLResToSPIRVPatterns(converter, patterns);
  populateStockOpsToSPIRVPatterns(converter, patterns);
  return patterns;
}

static void forEachFunction(ModuleOp module, void (*rewrite)(Region &)) {
  module.walk<WalkOrder::PreOrder>([&](spirv::FuncOp function) {
    rewrite(function.getBody());
    return WalkResult::skip();
  });
}

namespace {

struct ConvertPass : hlslres::impl::ConvertHLSLResToSPIRVPassBase<ConvertPass> {
  using Base::Base;

  // Even a module without any of its operations has the default profile.
  void getDependentDialects(DialectRegistry &registry) const override {
    Base::getDependentDialects(registry);
    registry.insert<HLSLResDialect>();
  }

  void runOnOperation() override {
    HLSLResToSPIRVTypeConverter converter(
        getOperation(),
        {layout, unknownImageFormat, flattenResourceArrays,
         llvm::to_vector(extensions), reflect, preserveInterface});
    converter.getState().shortcuts.restrictTo(getOperation());
    if (failed(convertToSPIRVModule(getOperation(), converter,
                                    getLowerings(&getContext(), converter))))
      signalPassFailure();
  }
};

struct SimplifyPass : hlslres::impl::SPIRVSimplifyPassBase<SimplifyPass> {
  void runOnOperation() override { forEachFunction(getOperation(), simplify); }
};

struct StructurizePass
    : hlslres::impl::SPIRVStructurizePassBase<StructurizePass> {
  void runOnOperation() override {
    forEachFunction(getOperation(), structurize);
  }
};

struct InferRequirementsPass
    : hlslres::impl::SPIRVInferRequirementsPassBase<InferRequirementsPass> {
  using Base::Base;

  LogicalResult update(spirv::ModuleOp module) {
    if (!vulkan.empty()) {
      llvm::VersionTuple version;
      if (version.tryParse(vulkan) || version.getMajor() != 1)
        return emitError(module.getLoc())
               << "'" << vulkan.getValue() << "' is no Vulkan version";
      module.setVceTripleAttr(spirv::VerCapExtAttr::get(
          spirv_ext::getSPIRVVersion(version), {}, ArrayRef<spirv::Extension>(),
          &getContext()));
    }
    FailureOr<spirv_ext::Requirements> requirements =
        spirv_ext::inferRequirements(module, llvm::to_vector(extensions));
    if (failed(requirements) || failed(checkTargetEnv(module, *requirements)))
      return failure();
    spirv_ext::declareRequirements(module, *requirements);
    if (!explain)
      return success();
    for (const spirv_ext::CapabilityUse &use : requirements->capabilities) {
      InFlightDiagnostic remark = emitRemark(use.location)
                                  << "needs " << use.name;
      if (!use.vulkanFeature.empty())
        remark << " (" << use.vulkanFeature << ")";
    }
    return success();
  }

  void runOnOperation() override {
    for (auto module : getOperation().getOps<spirv::ModuleOp>())
      if (failed(update(module)))
        return signalPassFailure();
  }
};

} // namespace

static LogicalResult applySelectedLowerings(ModuleOp module,
                                            PatternSelector select) {
  HLSLResToSPIRVTypeConverter converter(module);
  RewritePatternSet patterns = getLowerings(module.getContext(), converter);
  select(patterns);
  if (patterns.getNativePatterns().empty())
    return success();
  // A fragment of a shader needs no entry point.
  if (converter.getState().entries.front().op &&
      failed(converter.getState().verify()))
    return failure();
  return applyLowerings(module, std::move(patterns));
}

static LogicalResult applySelectedSimplifications(ModuleOp module,
                                                  PatternSelector select) {
  RewritePatternSet patterns(module.getContext());
  populateSPIRVSimplificationPatterns(patterns);
  select(patterns);
  return applyPatternsOnly(module, std::move(patterns));
}

void hlslres::registerSPIRVPatternSets(DialectRegistry &registry) {
  spirv_ext::registerOps(registry);
  auto load = [](MLIRContext *context) {
    context->getOrLoadDialect<spirv::SPIRVDialect>();
  };
  registerPatternSet(
      registry, {"convert-hlslres-to-spirv", applySelectedLowerings}, load);
  registerPatternSet(
      registry, {"hlslres-spirv-simplify", applySelectedSimplifications}, load);
}
