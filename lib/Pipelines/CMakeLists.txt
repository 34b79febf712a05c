hlslres_add_library(HLSLResPipelines
  BindingPipeline.cpp
  DXILPipeline.cpp
  Registration.cpp
  ResolvePipeline.cpp
  SPIRVPipeline.cpp
  TextualPipelines.cpp
  LINK
    HLSLResBindings
    HLSLResToDXIL
    HLSLResToSPIRV
    HLSLResTransforms
  UPSTREAM MLIRPass)
