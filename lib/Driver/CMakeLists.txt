hlslres_add_library(HLSLResDriver
  Depfile.cpp Driver.cpp EntryPointFlags.cpp Job.cpp JobBindings.cpp Load.cpp LockFile.cpp
  Messages.cpp Reflect.cpp RunPipeline.cpp
  Batch/Batch.cpp Batch/BatchJobs.cpp Batch/Link.cpp
  Batch/LinkedRootSignature.cpp Batch/StageLinks.cpp
  CommandLine/Arguments.cpp CommandLine/BindingFlags.cpp CommandLine/Flags.cpp
  CommandLine/Words.cpp
  LINK HLSLResFrontend HLSLResImport HLSLResPipelines HLSLResTargetDXIL
    HLSLResTargetSPIRV HLSLResTargetReflection
  UPSTREAM MLIRBytecodeReader MLIRParser)
set_source_files_properties(Driver.cpp PROPERTIES
  COMPILE_DEFINITIONS HLSLRES_VERSION="${PROJECT_VERSION}")
