// All operations of the dxil dialect.

#ifndef HLSLRES_DIALECT_DXIL_OPS_TD
#define HLSLRES_DIALECT_DXIL_OPS_TD

include "HLSLRes/Dialect/DXIL/MathOps.td"
include "HLSLRes/Dialect/DXIL/ModuleOps.td"
include "HLSLRes/Dialect/DXIL/RayOps.td"
include "HLSLRes/Dialect/DXIL/ResourceOps.td"
include "HLSLRes/Dialect/DXIL/StageOps.td"

#endif // HLSLRES_DIALECT_DXIL_OPS_TD
