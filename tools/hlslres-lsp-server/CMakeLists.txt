hlslres_add_tool(hlslres-lsp-server Main.cpp
  LINK HLSLResPipelines HLSLResTransformOps
  UPSTREAM MLIRLspServerLib MLIRRegisterAllDialects MLIRRegisterAllExtensions)
set_target_properties(hlslres-lsp-server PROPERTIES HLSLRES_SHARED_MLIR ON)
