hlslres_add_library(HLSLResOffload
  AttachTarget.cpp KernelTable.cpp LinalgToGPU.cpp Pipelines.cpp
  PlaceBuffers.cpp ShareAtOnce.cpp Target.cpp ThreadBuilder.cpp
  LINK HLSLResDriver
  UPSTREAM MLIRAffineUtils MLIRLinalgDialect)
