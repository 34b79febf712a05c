hlslres_add_library(HLSLResTargetDXIL
  Dependencies.cpp Shader.cpp
  Bitcode/Assembly.cpp Bitcode/Bitcode.cpp Bitcode/Blocks.cpp
  Bitcode/Calls.cpp Bitcode/Constants.cpp
  Bitcode/Function.cpp Bitcode/LLVMIR.cpp Bitcode/Metadata.cpp
  Bitcode/Numbering.cpp Bitcode/Operators.cpp Bitcode/Pointers.cpp
  Bitcode/Program.cpp Bitcode/RecordStream.cpp Bitcode/Resources.cpp
  Bitcode/Summary.cpp Bitcode/Symbols.cpp
  Container/Container.cpp Container/ContainerParts.cpp Container/Digest.cpp
  Container/PipelineState.cpp Container/RuntimeData.cpp Container/Signature.cpp
  Debug/DebugInfo.cpp Debug/DebugTypes.cpp Debug/PDB.cpp Debug/SourceParts.cpp
  Reflection/Annotations.cpp Reflection/Counters.cpp
  LINK HLSLResDialect HLSLResDXILDialect
  UPSTREAM MLIRIR MLIRLLVMDialect LLVMBitReader LLVMCore LLVMDebugInfoMSF
    LLVMDebugInfoPDB)
