hlslres_add_tool(hlslres-reduce Main.cpp
  LINK HLSLResPipelines HLSLResReducer
  UPSTREAM MLIRReduceLib MLIRRegisterAllDialects MLIRRegisterAllExtensions
    MLIRRegisterAllPasses)
set_target_properties(hlslres-reduce PROPERTIES HLSLRES_SHARED_MLIR ON)
