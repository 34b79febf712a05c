hlslres_add_library(HLSLResReducer Edits.cpp Shrink.cpp
  UPSTREAM MLIRArithDialect MLIRControlFlowDialect MLIRReduce MLIRTransformUtils)
