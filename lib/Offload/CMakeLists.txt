hlslres_add_library(HLSLResOffload
  AttachTarget.cpp DecomposeLinalg.cpp KernelTable.cpp LinalgToGPU.cpp
  Pipelines.cpp PlaceBuffers.cpp ShareAtOnce.cpp Target.cpp ThreadBuilder.cpp
  VerifyHost.cpp
  LINK HLSLResDriver
  UPSTREAM MLIRAffineUtils MLIRLinalgDialect)
