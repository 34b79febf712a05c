hlslres_add_library(HLSLResAnalysis Layout.cpp ResourceUses.cpp
  SymbolUsers.cpp Uniformity.cpp
  LINK HLSLResDialect
  UPSTREAM MLIRAnalysis MLIRControlFlowInterfaces)
