hlslres_add_library(HLSLResRootSignature
  Encoding.cpp Find.cpp Generate.cpp Parse.cpp Print.cpp
  LINK HLSLResAnalysis
  UPSTREAM LLVMBinaryFormat LLVMFrontendHLSL LLVMMC)
