hlslres_add_library(HLSLResFromGPU
  Kernels.cpp Memory.cpp Pass.cpp Threads.cpp View.cpp
  LINK HLSLResDialect
  UPSTREAM MLIRAffineToStandard MLIRArithTransforms MLIRFuncDialect
    MLIRGPUDialect MLIRGPUUtils MLIRMemRefDialect MLIRPass MLIRSCFDialect
    MLIRVectorDialect)
