// Operations of the dxil dialect.

#ifndef HLSLRES_DIALECT_DXIL_OPS_H
#define HLSLRES_DIALECT_DXIL_OPS_H

#include "HLSLRes/Dialect/DXIL/Dialect.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

#define GET_OP_CLASSES
#include "HLSLRes/Dialect/DXIL/Ops.h.inc"

namespace mlir::hlslres::dxil {

/// By the name of each entry function and patch function.
DenseMap<StringAttr, EntryPointOp> findEntryPoints(Operation *module);

/// Whether the module becomes a library: its profile says so, or it has no
/// entry point.
bool isLibrary(Operation *module);

/// Whether a barrier waits for a thread group or orders only its memory.
bool needsThreadGroup(BarrierOp barrier);

} // namespace mlir::hlslres::dxil

#endif // HLSLRES_DIALECT_DXIL_OPS_H
