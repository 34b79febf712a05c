hlslres_add_library(HLSLResDriver
  Depfile.cpp Driver.cpp Job.cpp JobBindings.cpp Load.cpp LockFile.cpp
  Messages.cpp ReadFiles.cpp Reflect.cpp
  Batch/Batch.cpp Batch/BatchJobs.cpp Batch/Link.cpp
  Batch/LinkedRootSignature.cpp
  Clang/Clang.cpp Clang/ClangMessages.cpp Clang/SourceEdits.cpp
  Clang/Misread/Repairs.cpp Clang/Misread/Signs.cpp Clang/Misread/TokenSigns.cpp
  Clang/Rejected/Additions.cpp Clang/Rejected/Hide.cpp
  Clang/Rejected/OutputParameters.cpp Clang/Rejected/Workarounds.cpp
  CommandLine/Arguments.cpp CommandLine/BindingFlags.cpp CommandLine/Flags.cpp
  CommandLine/Words.cpp
  LINK HLSLResImport HLSLResPipelines HLSLResTargetDXIL HLSLResTargetSPIRV
    HLSLResTargetReflection
  UPSTREAM MLIRBytecodeReader MLIRParser)
set_source_files_properties(Driver.cpp PROPERTIES
  COMPILE_DEFINITIONS HLSLRES_VERSION="${PROJECT_VERSION}")
set_source_files_properties(Load.cpp PROPERTIES COMPILE_DEFINITIONS
  HLSLRES_INSTALLED_PRELUDE="${CMAKE_INSTALL_FULL_DATADIR}/hlslres")
