hlslres_add_library(HLSLResTransforms
  ApplyPattern.cpp DeadCode.cpp ForwardHandles.cpp PassDetail.cpp
  RemoveDeadResources.cpp SelectEntryPoint.cpp SetProfile.cpp Simplify.cpp PatternSets.cpp
  Inline.cpp LowerToCFG.cpp PromoteVariables.cpp Choices.cpp ResolveChoices.cpp
  PropagateNonUniform.cpp RetypeVariables.cpp Scalarize.cpp VerifyHandles.cpp WidenIntegers.cpp
  LINK HLSLResAnalysis
  UPSTREAM MLIRControlFlowDialect MLIRFuncDialect MLIRMathDialect MLIRPass
    MLIRSCFToControlFlow MLIRTransforms MLIRVectorDialect)
