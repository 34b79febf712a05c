hlslres_add_library(HLSLResFromGPU
  Accesses.cpp Allocations.cpp Choices.cpp DynamicMemory.cpp Elements.cpp
  Index.cpp Kernels.cpp Lift.cpp Pass.cpp Threads.cpp Uses.cpp
  VectorAccesses.cpp View.cpp ViewPatterns.cpp
  LINK HLSLResTransforms
  UPSTREAM MLIRAffineToStandard MLIRAffineTransforms MLIRArithTransforms
    MLIRFuncDialect MLIRGPUDialect MLIRGPUUtils MLIRIndexDialect
    MLIRMemRefDialect MLIRPass MLIRSCFDialect MLIRSPIRVDialect
    MLIRVectorDialect MLIRVectorTransforms)
