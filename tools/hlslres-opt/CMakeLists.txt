hlslres_add_tool(hlslres-opt Main.cpp
  LINK HLSLResOffload HLSLResSupport HLSLResTransformOps
  UPSTREAM MLIROptLib)
# Plugins must share one MLIR with the tool, and they call into our libraries.
set_target_properties(hlslres-opt PROPERTIES
  HLSLRES_SHARED_MLIR ON ENABLE_EXPORTS ON)
