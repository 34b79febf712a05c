hlslres_add_library(HLSLResTransformOps Apply.cpp Extension.cpp
  LINK HLSLResFromGPU HLSLResToDXIL HLSLResToSPIRV HLSLResTransforms
  UPSTREAM MLIRPass MLIRTransformDialect)
