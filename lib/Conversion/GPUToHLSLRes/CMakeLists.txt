hlslres_add_library(HLSLResFromGPU
  Pass.cpp
  Patterns/Accesses.cpp Patterns/Allocations.cpp Patterns/Elements.cpp
  Patterns/Index.cpp Patterns/Kernels.cpp Patterns/Threads.cpp
  Patterns/VectorAccesses.cpp Patterns/View.cpp Patterns/ViewPatterns.cpp
  Prepare/Choices.cpp Prepare/DynamicMemory.cpp Prepare/Lift.cpp
  Prepare/Uses.cpp
  LINK HLSLResTransforms
  UPSTREAM MLIRAffineToStandard MLIRAffineTransforms MLIRArithTransforms
    MLIRFuncDialect MLIRGPUDialect MLIRGPUUtils MLIRIndexDialect
    MLIRMemRefDialect MLIRPass MLIRSCFDialect MLIRSPIRVDialect
    MLIRVectorDialect MLIRVectorTransforms)
