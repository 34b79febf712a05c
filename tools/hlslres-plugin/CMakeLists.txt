hlslres_add_shared_library(HLSLResPlugin MODULE Plugin.cpp
  LINK HLSLResOffload HLSLResTransformOps
  UPSTREAM MLIRPluginsLib)
# It must use the MLIR of the tool that loads it.
set_target_properties(HLSLResPlugin PROPERTIES PREFIX "" HLSLRES_SHARED_MLIR ON)
target_compile_definitions(HLSLResPlugin PRIVATE
  HLSLRES_VERSION="${PROJECT_VERSION}")
