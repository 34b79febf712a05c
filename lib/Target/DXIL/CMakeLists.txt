hlslres_add_library(HLSLResTargetDXIL
  Assembly.cpp Bitcode.cpp Constants.cpp Container.cpp Digest.cpp Function.cpp
  LLVMIR.cpp Metadata.cpp Numbering.cpp Operators.cpp PipelineState.cpp
  Pointers.cpp Program.cpp RecordStream.cpp Shader.cpp Signature.cpp Summary.cpp
  LINK HLSLResDialect HLSLResDXILDialect
  UPSTREAM MLIRIR MLIRLLVMDialect LLVMBitReader LLVMCore)
