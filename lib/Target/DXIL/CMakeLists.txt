hlslres_add_library(HLSLResTargetDXIL
  Dependencies.cpp Shader.cpp Translate.cpp
  Bitcode/Assembly.cpp Bitcode/Bitcode.cpp Bitcode/LLVMIR.cpp
  Bitcode/Numbering.cpp Bitcode/Program.cpp Bitcode/RecordStream.cpp
  Bitcode/Summary.cpp
  Translate/Blocks.cpp Translate/Calls.cpp Translate/Constants.cpp
  Translate/Function.cpp Translate/Metadata.cpp Translate/Operators.cpp
  Translate/Pointers.cpp Translate/Resources.cpp Translate/Symbols.cpp
  Container/Container.cpp Container/ContainerParts.cpp Container/Digest.cpp
  Container/PipelineState.cpp Container/RuntimeData.cpp Container/Signature.cpp
  Debug/DebugInfo.cpp Debug/DebugTypes.cpp Debug/PDB.cpp Debug/SourceParts.cpp
  Reflection/Annotations.cpp Reflection/Counters.cpp
  LINK HLSLResDialect HLSLResDXILDialect
  UPSTREAM MLIRIR MLIRLLVMDialect LLVMBitReader LLVMCore LLVMDebugInfoMSF
    LLVMDebugInfoPDB)
