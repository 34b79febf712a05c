hlslres_add_library(HLSLResDriver
  Actions.cpp Depfile.cpp Driver.cpp EntryPointFlags.cpp Job.cpp JobBindings.cpp
  LargeStack.cpp Load.cpp LockFile.cpp Messages.cpp Options.cpp Reflect.cpp
  RunPipeline.cpp TimeReport.cpp
  Batch/Batch.cpp Batch/BatchJobs.cpp Batch/Link.cpp
  Batch/LinkedRootSignature.cpp Batch/StageLinks.cpp
  CommandLine/Arguments.cpp CommandLine/BindingFlags.cpp CommandLine/Flags.cpp
  CommandLine/IdleFlags.cpp CommandLine/MessageFlags.cpp
  CommandLine/OutputFlags.cpp CommandLine/Words.cpp
  Outputs/Containers.cpp Outputs/Disassembly.cpp Outputs/Header.cpp
  Outputs/Results.cpp
  LINK HLSLResFrontend HLSLResImport HLSLResPipelines HLSLResTargetDXIL
    HLSLResTargetSPIRV HLSLResTargetReflection ${HLSLRES_SPIRV_TOOLS}
  UPSTREAM MLIRBytecodeReader MLIRParser)
set_source_files_properties(Driver.cpp PROPERTIES
  COMPILE_DEFINITIONS HLSLRES_VERSION="${PROJECT_VERSION}")
