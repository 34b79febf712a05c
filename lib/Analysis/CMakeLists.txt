hlslres_add_library(HLSLResAnalysis Layout.cpp ResourceUses.cpp
  LINK HLSLResDialect
  UPSTREAM MLIRControlFlowInterfaces)
