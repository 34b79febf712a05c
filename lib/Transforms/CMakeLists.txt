hlslres_add_library(HLSLResTransforms
  ApplyPattern.cpp PassDetail.cpp PatternSets.cpp
  Legalize/ExpandLaneMoves.cpp Legalize/ExpandMath.cpp
  Legalize/ExpandVectors.cpp Legalize/Lanes.cpp Legalize/LowerSCF.cpp
  Legalize/LowerToCFG.cpp Legalize/RetypeVariables.cpp Legalize/Scalarize.cpp
  Legalize/WidenIntegers.cpp
  Optimize/DeadCode.cpp Optimize/OutOfRange.cpp Optimize/PromoteVariables.cpp
  Optimize/Simplify.cpp
  Resolve/Choices.cpp Resolve/ForwardHandles.cpp Resolve/Inline.cpp
  Resolve/PropagateNonUniform.cpp Resolve/RemoveDeadResources.cpp
  Resolve/ResolveChoices.cpp Resolve/SelectEntryPoint.cpp Resolve/SetProfile.cpp
  Verify/VerifyHandles.cpp
  LINK HLSLResAnalysis
  UPSTREAM MLIRArithUtils MLIRControlFlowDialect MLIRFuncDialect MLIRMathDialect
    MLIRMathTransforms MLIRPass MLIRSCFToControlFlow MLIRTransforms
    MLIRVectorDialect)
