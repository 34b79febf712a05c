hlslres_add_library(HLSLResTargetSPIRV
  DebugVariables.cpp DebugWriter.cpp
  FunctionWriter.cpp
  Instructions.cpp
  ModuleConstants.cpp ModuleTypes.cpp ModuleWriter.cpp
  Serialize.cpp
  LINK HLSLResSPIRVExt
  UPSTREAM MLIRIR MLIRSPIRVDialect)
