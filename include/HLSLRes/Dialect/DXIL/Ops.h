// Operations of the dxil dialect.

#ifndef HLSLRES_DIALECT_DXIL_OPS_H
#define HLSLRES_DIALECT_DXIL_OPS_H

#include "HLSLRes/Dialect/DXIL/Dialect.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

#define GET_OP_CLASSES
#include "HLSLRes/Dialect/DXIL/Ops.h.inc"

#endif // HLSLRES_DIALECT_DXIL_OPS_H
