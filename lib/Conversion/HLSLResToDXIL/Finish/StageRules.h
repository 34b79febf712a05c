// What Direct3D demands of each stage as a whole.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_FINISH_STAGERULES_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_FINISH_STAGERULES_H

#include "HLSLRes/Dialect/DXIL/Ops.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::hlslres::to_dxil {

/// Checks the entry point's thread counts, state and signatures.
LogicalResult verifyStageLimits(dxil::EntryPointOp entry);

/// Checks where a mesh or amplification shader makes its one call.
LogicalResult verifyMeshCalls(dxil::EntryPointOp entry,
                              FunctionOpInterface function);

} // namespace mlir::hlslres::to_dxil

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_FINISH_STAGERULES_H
