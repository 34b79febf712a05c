hlslres_add_library(HLSLResUtils
  Anchors.cpp Cell.cpp Computations.cpp ConstantTables.cpp ControlFlow.cpp
  ConversionShortcuts.cpp DeadCode.cpp
  Formulas.cpp Integers.cpp MathBuilder.cpp Reducible.cpp ReplaceTypes.cpp
  Slots.cpp Sweep.cpp SweepRules.cpp WaveMatrices.cpp
  LINK HLSLResAnalysis
  UPSTREAM MLIRControlFlowDialect MLIRMathDialect MLIRRewrite MLIRTransformUtils
    MLIRVectorDialect)
