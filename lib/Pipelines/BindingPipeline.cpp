// The phase that assigns bindings.

#include "HLSLRes/Bindings/Passes.h"
#include "HLSLRes/Pipelines/Pipelines.h"

using namespace mlir;
using namespace mlir::hlslres;

void hlslres::buildBindingPipeline(OpPassManager &pm, BindingModel model,
                                   const PipelineOptions &options) {
  BindingOptions bindings = options.bindings;
  bindings.remarks |= options.remarks;
  pm.addPass(createResolveImplicitBindingsPass(model, bindings));
  pm.addPass(createVerifyBindingsPass({model, bindings.flattenArrays,
                                       bindings.warnOverlap,
                                       bindings.warnLostBindings}));
  if (model == BindingModel::D3D12) {
    if (bindings.embedRootSignature)
      pm.addPass(createEmbedRootSignaturePass());
    pm.addPass(createCheckRootSignaturePass());
  }
  if (bindings.warnLayoutMismatch.value_or(bindings.refuseLayoutMismatch))
    pm.addPass(createWarnLayoutMismatchPass(
        {options.spirv.layout, bindings.refuseLayoutMismatch}));
  if (bindings.warnNonUniformIndex)
    pm.addPass(createWarnNonUniformIndexPass({/*mark=*/true}));
}
