hlslres_add_library(HLSLResSPIRVExt
  Capabilities.cpp
  DeclareRequirements.cpp
  Features.cpp
  Ops.cpp
  Requirements.cpp
  VariablePointers.cpp
  LINK HLSLResDialect
  UPSTREAM MLIRIR MLIRSPIRVDialect)
