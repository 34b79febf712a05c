hlslres_add_library(HLSLResToDXIL
  ArithmeticPatterns.cpp
  BufferPatterns.cpp
  ControlFlowPatterns.cpp
  Emitter.cpp
  ExpandDoubles.cpp
  ExpandMath.cpp
  FlattenVariables.cpp
  HLSLResToDXIL.cpp
  HandlePatterns.cpp
  Handles.cpp
  HoistConstantArrays.cpp
  JoinBackEdges.cpp
  KeepWavesInLoops.cpp
  MakeLoopsReducible.cpp
  MarkSignatureUsage.cpp
  MathBuilder.cpp
  MergeBufferAccesses.cpp
  ModuleInfo.cpp
  OperandRules.cpp
  RegisterPacker.cpp
  RemoveUndef.cpp
  RemoveUnreachable.cpp
  ShaderFlags.cpp
  ShaderFlagsPasses.cpp
  Signature.cpp
  StagePatterns.cpp
  TexturePatterns.cpp
  VariablePatterns.cpp
  VectorPatterns.cpp
  VerifyProfile.cpp
  WavePatterns.cpp
  LINK HLSLResAnalysis HLSLResDXILDialect
  UPSTREAM MLIRControlFlowDialect MLIRFuncDialect MLIRMathDialect MLIRPass
    MLIRTransformUtils MLIRVectorDialect)
