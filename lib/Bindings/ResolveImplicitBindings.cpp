// The passes that assign bindings, and the pattern that follows them.

#include "Analysis/Statistics.h"
#include "HLSLRes/Bindings/Passes.h"
#include "Requests.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_LINKBINDINGSPASS
#define GEN_PASS_DEF_RESOLVEIMPLICITBINDINGSPASS
#include "HLSLRes/Bindings/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

static LogicalResult applyFlags(ModuleOp module, StringRef flags,
                                BindingOptions &options) {
  if (llvm::Error error = options.applyFlags(flags))
    return emitError(module.getLoc(), toString(std::move(error)));
  return success();
}

namespace {

class BindHandle : public OpRewritePattern<HandleFromImplicitBindingOp> {
public:
  BindHandle(MLIRContext *context, const SymbolTable &symbols)
      : OpRewritePattern(context), symbols(symbols) {
    setDebugName("bind-implicit-handle");
  }

  LogicalResult matchAndRewrite(HandleFromImplicitBindingOp op,
                                PatternRewriter &rewriter) const override {
    auto resource = symbols.lookup<ResourceOp>(op.getResourceAttr().getAttr());
    if (!resource ||
        !(resource.getD3d12() || resource.getVulkan() || resource.isHeap() ||
          !takesVulkanBinding(resource.getType())))
      return rewriter.notifyMatchFailure(op, "the resource has no binding");
    rewriter.replaceOpWithNewOp<HandleFromBindingOp>(
        op, resource, op.getIndex(), op.getNonUniform());
    return success();
  }

private:
  const SymbolTable &symbols;
};

class ResolveImplicitBindings
    : public hlslres::impl::ResolveImplicitBindingsPassBase<
          ResolveImplicitBindings> {
public:
  using Base::Base;
  ResolveImplicitBindings(BindingModel model, BindingOptions given)
      : Base({model, given.spelling, given.remarks}), given(std::move(given)) {}

  void runOnOperation() override {
    ModuleOp module = getOperation();
    BindingOptions options = given.value_or(BindingOptions());
    options.remarks = remarks;
    if (!given && failed(applyFlags(module, flags, options)))
      return signalPassFailure();
    LinkedModules modules;
    modules.get(model) = {module};
    FailureOr<AssignmentCounts> counts =
        assignBindings(modules, options, /*lock=*/nullptr);
    if (failed(counts))
      return signalPassFailure();
    reportStatistics(module, getArgument(),
                     {{"explicit-bindings", counts->numExplicit},
                      {"implicit-bindings", counts->numImplicit}});

    if (options.preserveUnused && model == BindingModel::Vulkan)
      for (ResourceOp resource : module.getOps<ResourceOp>())
        if (resource.getVulkan())
          resource.setUnused(false);

    SymbolTable symbols(module);
    RewritePatternSet patterns(&getContext());
    populateResolveImplicitBindingsPatterns(patterns, symbols);
    walkAndApplyPatterns(module, std::move(patterns));
  }

private:
  std::optional<BindingOptions> given;
};

struct LinkBindings : hlslres::impl::LinkBindingsPassBase<LinkBindings> {
  using Base::Base;

  void runOnOperation() override {
    LinkedModules modules;
    llvm::append_range(modules.get(model), getOperation().getOps<ModuleOp>());
    BindingOptions options;
    if (failed(applyFlags(getOperation(), flags, options)) ||
        failed(linkBindings(modules, options)))
      signalPassFailure();
  }
};

} // namespace

std::unique_ptr<Pass>
mlir::hlslres::createResolveImplicitBindingsPass(BindingModel model,
                                                 BindingOptions options) {
  return std::make_unique<ResolveImplicitBindings>(model, std::move(options));
}

void mlir::hlslres::populateResolveImplicitBindingsPatterns(
    RewritePatternSet &patterns, const SymbolTable &symbols) {
  patterns.add<BindHandle>(patterns.getContext(), symbols);
}

void mlir::hlslres::registerBindingsPatternSets(DialectRegistry &registry) {
  auto apply = [](ModuleOp module, PatternSelector select) {
    SymbolTable symbols(module);
    RewritePatternSet patterns(module.getContext());
    populateResolveImplicitBindingsPatterns(patterns, symbols);
    select(patterns);
    return applyPatternsOnly(module, std::move(patterns));
  };
  registerPatternSet(registry, {"hlslres-resolve-implicit-bindings", apply});
}
