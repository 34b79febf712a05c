hlslres_add_library(HLSLResAnalysis LaneShape.cpp Layout.cpp ResourceUses.cpp
  Statistics.cpp StageLocations.cpp SymbolUsers.cpp Uniformity.cpp
  RootSignature/Encoding.cpp RootSignature/Find.cpp RootSignature/Generate.cpp
  RootSignature/Print.cpp
  LINK HLSLResDialect
  UPSTREAM LLVMBinaryFormat LLVMFrontendHLSL LLVMMC MLIRAnalysis MLIRControlFlowInterfaces)
