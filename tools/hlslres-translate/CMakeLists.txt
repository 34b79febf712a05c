hlslres_add_tool(hlslres-translate
  DXILTranslations.cpp
  HLSLTranslation.cpp
  Main.cpp
  SPIRVTranslations.cpp
  LINK
    HLSLResFrontend
    HLSLResImport
    HLSLResPipelines
    HLSLResTargetDXIL
    HLSLResTargetSPIRV
  UPSTREAM MLIRTranslateLib)
set_target_properties(hlslres-translate PROPERTIES HLSLRES_SHARED_MLIR ON)
