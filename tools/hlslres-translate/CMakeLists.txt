hlslres_add_tool(hlslres-translate
  Main.cpp
  LINK
    HLSLResPipelines
  UPSTREAM MLIRTranslateLib)
set_target_properties(hlslres-translate PROPERTIES HLSLRES_SHARED_MLIR ON)
