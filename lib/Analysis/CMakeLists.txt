hlslres_add_library(HLSLResAnalysis
  Alignment.cpp LaneShape.cpp Layout.cpp ResourceUses.cpp
  StageLocations.cpp Statistics.cpp SymbolUsers.cpp Uniformity.cpp
  LINK HLSLResDialect
  UPSTREAM MLIRAffineDialect MLIRAnalysis MLIRControlFlowInterfaces)
