// The phase that both targets share.

#include "HLSLRes/Pipelines/Pipelines.h"

using namespace mlir;
using namespace mlir::hlslres;

void hlslres::buildResolvePipeline(OpPassManager &pm,
                                   const PipelineOptions &options) {
  auto removeDeadResources = [&](bool remarks) {
    if (!options.keepDeadResources)
      pm.addPass(createRemoveDeadResourcesPass({remarks}));
  };
  pm.addPass(createSetProfilePass(options.profile));
  pm.addPass(createSelectEntryPointPass(options.entryPoint));
  pm.addPass(createAnchorConvergencePass({/*remove=*/true}));
  pm.addPass(createExpandVectorsPass());
  pm.addPass(createLowerToCFGPass());
  pm.addPass(createInlinePass());
  pm.addPass(createExpandAggregatesPass());
  // Before any pass that fast math would let change a value.
  pm.addPass(createPropagatePrecisePass());
  pm.addPass(createForwardHandlesPass());
  // Leaves the next two passes only the globals that are read.
  removeDeadResources(/*remarks=*/false);
  // A variable whose reference is chosen cannot be promoted until that is
  // resolved, and promotion makes new choices among handles.
  pm.addPass(createResolveChoicesPass());
  pm.addPass(createPromoteVariablesPass());
  pm.addPass(createSimplifyPass());
  // Without optimisation too: a texel offset must become a constant.
  pm.addPass(createFoldConstantTablesPass());
  pm.addPass(createUnrollLoopsPass({/*freeArrays=*/options.optimize}));
  // Folding has made more indices constant.
  pm.addPass(createPromoteVariablesPass());
  pm.addPass(createResolveEvaluationsPass());
  if (options.optimize) {
    pm.addPass(createForwardLoadsPass());
    pm.addPass(createFlattenBranchesPass());
  }
  pm.addPass(createSimplifyPass({/*narrowLanes=*/options.optimize}));
  // A round may leave a variable unread, which frees the values stored in it.
  for (unsigned left = options.pruneDebugValues ? 3 : 0; left != 0; --left) {
    pm.addPass(createPruneDebugValuesPass());
    pm.addPass(createSimplifyPass());
    pm.addPass(createPromoteVariablesPass());
    removeDeadResources(/*remarks=*/false);
  }
  pm.addPass(createResolveChoicesPass());
  pm.addPass(createPropagateNonUniformPass());
  removeDeadResources(options.remarks);
  pm.addPass(createVerifyHandlesPass());
  pm.addPass(createAnchorConvergencePass());
}
