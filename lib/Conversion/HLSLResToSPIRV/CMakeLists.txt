hlslres_add_library(HLSLResToSPIRV
  Conversion.cpp Emitter.cpp Passes.cpp
  Finish/BlockTree.cpp Finish/BufferBlocks.cpp Finish/Combiners.cpp
  Finish/ControlFlowGraph.cpp Finish/MemoryModel.cpp Finish/NestConstructs.cpp
  Finish/Simplify.cpp Finish/StructurePlan.cpp Finish/Structurize.cpp
  Patterns/Access.cpp Patterns/ArithPatterns.cpp Patterns/BufferPatterns.cpp
  Patterns/ControlFlowPatterns.cpp Patterns/EntryPointPatterns.cpp
  Patterns/ImagePatterns.cpp Patterns/InlinePatterns.cpp Patterns/Lowering.cpp
  Patterns/MathPatterns.cpp Patterns/MemoryPatterns.cpp
  Patterns/PrimitivePatterns.cpp Patterns/RawBuffers.cpp
  Patterns/RayPatterns.cpp Patterns/ResourcePatterns.cpp
  Patterns/SignaturePatterns.cpp Patterns/Slots.cpp
  Patterns/SourceDecorations.cpp Patterns/StagePatterns.cpp
  Patterns/VectorPatterns.cpp Patterns/WaveMatrixPatterns.cpp
  Patterns/WavePatterns.cpp
  Prepare/BlockNames.cpp Prepare/FitWaveMatrices.cpp Prepare/ModuleState.cpp
  Prepare/Signature.cpp
  Prepare/StageRules.cpp Prepare/TargetEnv.cpp Prepare/Types.cpp
  LINK HLSLResUtils HLSLResSPIRVExt
  UPSTREAM
    MLIRAnalysis
    MLIRControlFlowDialect
    MLIRFuncDialect
    MLIRMathDialect
    MLIRPass
    MLIRSPIRVConversion
    MLIRTransformUtils
    MLIRVectorDialect)
