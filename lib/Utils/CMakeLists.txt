hlslres_add_library(HLSLResUtils
  Anchors.cpp ConstantTables.cpp ControlFlow.cpp DeadCode.cpp Formulas.cpp
  MathBuilder.cpp Reducible.cpp Slots.cpp Sweep.cpp
  LINK HLSLResAnalysis
  UPSTREAM MLIRControlFlowDialect MLIRMathDialect MLIRRewrite MLIRTransformUtils
    MLIRVectorDialect)
