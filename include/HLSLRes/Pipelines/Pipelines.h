// The orders of passes that take hlslres to each target.

#ifndef HLSLRES_PIPELINES_PIPELINES_H
#define HLSLRES_PIPELINES_PIPELINES_H

#include "HLSLRes/Bindings/Options.h"
#include "HLSLRes/Dialect/HLSLRes/Attributes.h"
#include "HLSLRes/Pipelines/SPIRVOptions.h"
#include "HLSLRes/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::hlslres {

struct PipelineOptions {
  SetProfilePassOptions profile;
  SelectEntryPointPassOptions entryPoint;
  /// False keeps the source's branches and its loads from variables.
  bool optimize = true;
  bool keepDeadResources = false;
  /// Set it if the module may have `hlslres.debug_value`.
  bool pruneDebugValues = false;
  /// Says why each resource was kept or removed, and why it got its binding.
  bool remarks = false;
  BindingOptions bindings;
  SPIRVOptions spirv;
};

/// The first phase, which is the same for both targets: selects the entry
/// point, inlines, resolves handles and removes dead resources.
void buildResolvePipeline(OpPassManager &pm, const PipelineOptions &options);

/// The second phase: gives each resource its place in one API's numbering.
void buildBindingPipeline(OpPassManager &pm, BindingModel model,
                          const PipelineOptions &options);

/// The last phase, which ends in the `spirv` dialect.
void buildSPIRVLoweringPipeline(OpPassManager &pm,
                                const PipelineOptions &options);

/// The last phase, which ends in the `llvm` and `dxil` dialects.
void buildDXILLoweringPipeline(OpPassManager &pm,
                               const PipelineOptions &options);

/// All three phases: --hlslres-to-spirv-pipeline.
void buildSPIRVPipeline(OpPassManager &pm, const PipelineOptions &options = {});

/// All three phases: --hlslres-to-dxil-pipeline.
void buildDXILPipeline(OpPassManager &pm, const PipelineOptions &options = {});

} // namespace mlir::hlslres

#endif // HLSLRES_PIPELINES_PIPELINES_H
