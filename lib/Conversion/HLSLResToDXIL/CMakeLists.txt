hlslres_add_library(HLSLResToDXIL
  HLSLResToDXIL.cpp
  Finish/Handles.cpp Finish/JoinBackEdges.cpp Finish/MarkSignatureUsage.cpp
  Finish/MergeBufferAccesses.cpp Finish/OperandRules.cpp Finish/ShaderFlags.cpp
  Finish/ShaderFlagsPasses.cpp Finish/StageRules.cpp Finish/VerifyProfile.cpp
  Patterns/ArithmeticPatterns.cpp Patterns/BufferPatterns.cpp
  Patterns/ControlFlowPatterns.cpp Patterns/Emitter.cpp
  Patterns/FunctionPatterns.cpp Patterns/HandlePatterns.cpp
  Patterns/MemoryTypes.cpp Patterns/RayPatterns.cpp
  Patterns/SignaturePatterns.cpp Patterns/StagePatterns.cpp
  Patterns/TexturePatterns.cpp Patterns/VariablePatterns.cpp
  Patterns/VectorPatterns.cpp Patterns/WavePatterns.cpp
  Interface/BufferVariables.cpp Interface/ModuleInfo.cpp
  Interface/RegisterPacker.cpp Interface/Signature.cpp
  Prepare/ExpandDoubles.cpp Prepare/ExpandMath.cpp Prepare/FlattenVariables.cpp
  Prepare/HoistConstantArrays.cpp Prepare/KeepWavesInLoops.cpp
  Prepare/MakeLoopsReducible.cpp Prepare/RemoveUndef.cpp
  Prepare/RemoveUnreachable.cpp
  LINK HLSLResUtils HLSLResDXILDialect
  UPSTREAM MLIRControlFlowDialect MLIRFuncDialect MLIRMathDialect MLIRPass
    MLIRTransformUtils MLIRVectorDialect)
