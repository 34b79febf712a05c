// Every operation of the hlslres dialect.

#ifndef HLSLRES_DIALECT_HLSLRES_OPS_TD
#define HLSLRES_DIALECT_HLSLRES_OPS_TD

include "HLSLRes/Dialect/HLSLRes/HandleOps.td"
include "HLSLRes/Dialect/HLSLRes/AggregateOps.td"
include "HLSLRes/Dialect/HLSLRes/BufferOps.td"
include "HLSLRes/Dialect/HLSLRes/TextureOps.td"
include "HLSLRes/Dialect/HLSLRes/MemoryOps.td"
include "HLSLRes/Dialect/HLSLRes/StageOps.td"
include "HLSLRes/Dialect/HLSLRes/PrimitiveOps.td"
include "HLSLRes/Dialect/HLSLRes/RayOps.td"
include "HLSLRes/Dialect/HLSLRes/VulkanOps.td"
include "HLSLRes/Dialect/HLSLRes/WaveOps.td"
include "HLSLRes/Dialect/HLSLRes/WaveMatrixOps.td"
include "HLSLRes/Dialect/HLSLRes/MathOps.td"
include "HLSLRes/Dialect/HLSLRes/DebugOps.td"

#endif // HLSLRES_DIALECT_HLSLRES_OPS_TD
