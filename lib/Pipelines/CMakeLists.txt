hlslres_add_library(HLSLResPipelines
  BindingPipeline.cpp
  Dialects.cpp
  DXILPipeline.cpp
  Registration.cpp
  ResolvePipeline.cpp
  SPIRVPipeline.cpp
  TextualPipelines.cpp
  LINK
    HLSLResBindings
    HLSLResFromGPU
    HLSLResToDXIL
    HLSLResToSPIRV
    HLSLResTransforms
  UPSTREAM MLIRDLTIDialect MLIRPass)
