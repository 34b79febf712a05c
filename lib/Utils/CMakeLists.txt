hlslres_add_library(HLSLResUtils
  Flow/Anchors.cpp Flow/ControlFlow.cpp Flow/Dominators.cpp Flow/FlowGraph.cpp
  Flow/Reducible.cpp Flow/Slots.cpp
  Cell.cpp ConstantTables.cpp ConversionShortcuts.cpp ReplaceTypes.cpp
  Simplify/Computations.cpp Simplify/DeadCode.cpp Simplify/OpFacts.cpp
  Simplify/Sweep.cpp Simplify/SweepRules.cpp
  Math/Formulas.cpp Math/Integers.cpp Math/MathBuilder.cpp Math/WaveMatrices.cpp
  LINK HLSLResAnalysis
  UPSTREAM MLIRControlFlowDialect MLIRMathDialect MLIRRewrite MLIRTransformUtils
    MLIRVectorDialect)
