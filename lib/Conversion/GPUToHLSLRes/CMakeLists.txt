hlslres_add_library(HLSLResFromGPU
  Pass.cpp
  Patterns/Accesses.cpp Patterns/Allocations.cpp Patterns/Choices.cpp
  Patterns/DotProducts.cpp Patterns/Elements.cpp Patterns/Index.cpp
  Patterns/Kernels.cpp Patterns/Matrices.cpp Patterns/Threads.cpp
  Patterns/Uses.cpp Patterns/VectorAccesses.cpp Patterns/View.cpp
  Patterns/ViewPatterns.cpp Patterns/WholeVectors.cpp
  Prepare/BFloat16.cpp Prepare/Contractions.cpp Prepare/DynamicMemory.cpp
  Prepare/LaunchSizes.cpp Prepare/Lift.cpp
  LINK HLSLResTransforms
  UPSTREAM MLIRAffineToStandard MLIRAffineTransforms MLIRArithTransforms
    MLIRFuncDialect MLIRGPUDialect MLIRGPUUtils MLIRIndexDialect
    MLIRMemRefDialect MLIRPass MLIRSCFDialect MLIRSPIRVDialect
    MLIRVectorDialect MLIRVectorToGPU MLIRVectorTransforms)
