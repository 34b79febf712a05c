hlslres_add_library(HLSLResDXILDialect
  Dialect.cpp Ops.cpp RayValues.cpp ResourceShape.cpp Structs.cpp
  LINK HLSLResDialect
  UPSTREAM MLIRIR MLIRInferTypeOpInterface MLIRLLVMDialect)
