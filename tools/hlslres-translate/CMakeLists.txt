hlslres_add_tool(hlslres-translate
  DXILTranslations.cpp
  Main.cpp
  LINK
    HLSLResImport
    HLSLResPipelines
    HLSLResTargetDXIL
  UPSTREAM MLIRTranslateLib)
set_target_properties(hlslres-translate PROPERTIES HLSLRES_SHARED_MLIR ON)
