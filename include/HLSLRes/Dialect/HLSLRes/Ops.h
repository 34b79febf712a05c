// Operations of the hlslres dialect.

#ifndef HLSLRES_DIALECT_HLSLRES_OPS_H
#define HLSLRES_DIALECT_HLSLRES_OPS_H

#include "HLSLRes/Dialect/HLSLRes/Dialect.h"
#include "HLSLRes/Dialect/HLSLRes/Hints.h"
#include "HLSLRes/Dialect/HLSLRes/Interfaces.h"
#include "HLSLRes/Dialect/HLSLRes/RayProperties.h"
#include "HLSLRes/Dialect/HLSLRes/SystemValues.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/MemorySlotInterfaces.h"

#define GET_OP_CLASSES
#include "HLSLRes/Dialect/HLSLRes/Ops.h.inc"

namespace mlir::hlslres {

/// Adds the patterns that `--canonicalize` applies to hlslres operations.
void populateCanonicalizationPatterns(RewritePatternSet &patterns);

} // namespace mlir::hlslres

#endif // HLSLRES_DIALECT_HLSLRES_OPS_H
