hlslres_add_library(HLSLResDriver
  Arguments.cpp Batch.cpp BatchJobs.cpp Depfile.cpp Driver.cpp Flags.cpp Job.cpp
  Load.cpp Messages.cpp ReadFiles.cpp Words.cpp
  BindingFlags.cpp JobBindings.cpp Link.cpp LinkedRootSignature.cpp
  LockFile.cpp Reflect.cpp
  Clang.cpp ClangMessages.cpp SourceEdits.cpp
  Misread/Repairs.cpp Misread/Signs.cpp Misread/TokenSigns.cpp
  Rejected/Additions.cpp Rejected/Hide.cpp Rejected/OutputParameters.cpp
  Rejected/Workarounds.cpp
  LINK HLSLResImport HLSLResPipelines HLSLResTargetDXIL HLSLResTargetSPIRV
    HLSLResTargetReflection
  UPSTREAM MLIRBytecodeReader MLIRParser)
set_source_files_properties(Driver.cpp PROPERTIES
  COMPILE_DEFINITIONS HLSLRES_VERSION="${PROJECT_VERSION}")
set_source_files_properties(Load.cpp PROPERTIES COMPILE_DEFINITIONS
  HLSLRES_INSTALLED_PRELUDE="${CMAKE_INSTALL_FULL_DATADIR}/hlslres")
