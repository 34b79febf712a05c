hlslres_add_library(HLSLResTransforms
  ApplyPattern.cpp Choices.cpp DeadCode.cpp ExpandLaneMoves.cpp ExpandMath.cpp
  ExpandVectors.cpp ForwardHandles.cpp Inline.cpp Lanes.cpp LowerSCF.cpp
  LowerToCFG.cpp OutOfRange.cpp PassDetail.cpp PatternSets.cpp PromoteVariables.cpp
  PropagateNonUniform.cpp
  RemoveDeadResources.cpp ResolveChoices.cpp RetypeVariables.cpp Scalarize.cpp
  SelectEntryPoint.cpp SetProfile.cpp Simplify.cpp VerifyHandles.cpp
  WidenIntegers.cpp
  LINK HLSLResAnalysis
  UPSTREAM MLIRArithUtils MLIRControlFlowDialect MLIRFuncDialect MLIRMathDialect
    MLIRMathTransforms MLIRPass MLIRSCFToControlFlow MLIRTransforms
    MLIRVectorDialect)
