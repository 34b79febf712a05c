hlslres_add_library(HLSLResAnalysis
  LaneShape.cpp Layout.cpp ResourceUses.cpp
  StageLocations.cpp Statistics.cpp SymbolUsers.cpp Uniformity.cpp
  LINK HLSLResDialect
  UPSTREAM MLIRAnalysis MLIRControlFlowInterfaces)
