hlslres_add_library(HLSLResTargetSPIRV
  FunctionWriter.cpp
  Instructions.cpp
  ModuleWriter.cpp
  Serialize.cpp
  LINK HLSLResSPIRVExt
  UPSTREAM MLIRIR MLIRSPIRVDialect)
