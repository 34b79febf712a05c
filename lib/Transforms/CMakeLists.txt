hlslres_add_library(HLSLResTransforms
  ApplyPattern.cpp PassDetail.cpp PatternSets.cpp
  Legalize/ExpandLaneMoves.cpp Legalize/ExpandMath.cpp
  Legalize/ExpandVectors.cpp Legalize/ExpandWaveMatrices.cpp Legalize/Lanes.cpp
  Legalize/LowerSCF.cpp Legalize/LowerToCFG.cpp Legalize/NumberWaves.cpp
  Legalize/RetypeVariables.cpp Legalize/Scalarize.cpp Legalize/WidenIntegers.cpp
  Optimize/Branches.cpp Optimize/ConstantArguments.cpp
  Optimize/ConstantPeepholes.cpp Optimize/ConstantTables.cpp
  Optimize/CountedIndices.cpp Optimize/DeadLanes.cpp Optimize/FlattenBranches.cpp
  Optimize/FloatPeepholes.cpp Optimize/ForwardLoads.cpp Optimize/IdleLoops.cpp
  Optimize/IntegerPeepholes.cpp Optimize/LanePeepholes.cpp
  Optimize/LogicPeepholes.cpp Optimize/NarrowLoads.cpp
  Optimize/NeededLanes.cpp Optimize/OutOfRange.cpp
  Optimize/PromoteVariables.cpp Optimize/PruneDebugValues.cpp
  Optimize/Simplify.cpp Optimize/TripCount.cpp Optimize/UnrollLoops.cpp
  Resolve/AnchorConvergence.cpp Resolve/Choices.cpp Resolve/ExpandAggregates.cpp
  Resolve/ForwardHandles.cpp Resolve/IndexedCopies.cpp Resolve/Inline.cpp Resolve/PropagateNonUniform.cpp
  Resolve/PropagatePrecise.cpp Resolve/ProtectConvergence.cpp
  Resolve/RemoveDeadResources.cpp Resolve/ResolveChoices.cpp
  Resolve/ResolveEvaluations.cpp Resolve/SelectEntryPoint.cpp
  Resolve/SetProfile.cpp
  Verify/VerifyHandles.cpp
  LINK HLSLResUtils
  UPSTREAM MLIRAffineToStandard MLIRArithUtils MLIRControlFlowDialect
    MLIRFuncDialect MLIRMathDialect MLIRMathTransforms MLIRPass
    MLIRSCFToControlFlow MLIRTransforms MLIRVectorDialect)
