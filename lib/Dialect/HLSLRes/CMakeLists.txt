hlslres_add_library(HLSLResDialect
  AggregateOps.cpp Attributes.cpp BufferOps.cpp Bytecode.cpp Canonicalize.cpp
  Dialect.cpp HandleOps.cpp Interfaces.cpp Locals.cpp MemoryOps.cpp Ops.cpp
  Paths.cpp PatternSet.cpp PrimitiveOps.cpp RayOps.cpp RayProperties.cpp
  StageOps.cpp SystemValues.cpp TextureOps.cpp Types.cpp VulkanOps.cpp
  WaveMatrixOps.cpp WaveOps.cpp
  UPSTREAM MLIRArithDialect MLIRDialectUtils MLIRFunctionInterfaces MLIRIR
    MLIRInferTypeOpInterface MLIRMemorySlotInterfaces MLIRSideEffectInterfaces
    MLIRTransformUtils MLIRUBDialect MLIRViewLikeInterface)
