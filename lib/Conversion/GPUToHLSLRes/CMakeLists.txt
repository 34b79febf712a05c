hlslres_add_library(HLSLResFromGPU
  Accesses.cpp Choices.cpp Elements.cpp Index.cpp Kernels.cpp Memory.cpp
  Pass.cpp Threads.cpp Uses.cpp VectorAccesses.cpp View.cpp
  LINK HLSLResTransforms
  UPSTREAM MLIRAffineToStandard MLIRAffineTransforms MLIRArithTransforms
    MLIRFuncDialect MLIRGPUDialect MLIRGPUUtils MLIRIndexDialect
    MLIRMemRefDialect MLIRPass MLIRSCFDialect MLIRSCFToControlFlow
    MLIRVectorDialect MLIRVectorTransforms)
