hlslres_add_library(HLSLResDialect
  Ops/AggregateOps.cpp Ops/BufferOps.cpp Ops/HandleOps.cpp Ops/Locals.cpp
  Ops/MemoryOps.cpp Ops/Ops.cpp Ops/Paths.cpp Ops/PrimitiveOps.cpp
  Ops/RayOps.cpp Ops/StageOps.cpp Ops/TextureOps.cpp Ops/VulkanOps.cpp
  Ops/WaveMatrixOps.cpp Ops/WaveOps.cpp
  Attributes.cpp Bytecode.cpp Canonicalize.cpp Dialect.cpp Interfaces.cpp
  PatternSet.cpp RayProperties.cpp SystemValues.cpp Types.cpp
  UPSTREAM MLIRArithDialect MLIRDialectUtils MLIRFunctionInterfaces MLIRIR
    MLIRInferTypeOpInterface MLIRMemorySlotInterfaces MLIRSideEffectInterfaces
    MLIRTransformUtils MLIRUBDialect MLIRViewLikeInterface)
