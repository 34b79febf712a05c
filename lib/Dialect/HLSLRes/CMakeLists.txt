hlslres_add_library(HLSLResDialect
  AggregateOps.cpp Attributes.cpp BufferOps.cpp Bytecode.cpp Canonicalize.cpp
  Dialect.cpp HandleOps.cpp Interfaces.cpp MemoryOps.cpp Ops.cpp Paths.cpp
  PatternSet.cpp StageOps.cpp SystemValues.cpp TextureOps.cpp Types.cpp
  WaveMatrixOps.cpp WaveOps.cpp
  UPSTREAM MLIRArithDialect MLIRDialectUtils MLIRFunctionInterfaces MLIRIR
    MLIRInferTypeOpInterface MLIRMemorySlotInterfaces MLIRSideEffectInterfaces
    MLIRTransformUtils MLIRUBDialect MLIRViewLikeInterface)
