// Writes a module of the llvm and dxil dialects as DXIL.
//
// These functions only encode. What DXIL cannot hold is an error at its
// operation, and after an error nothing has been written.

#ifndef HLSLRES_TARGET_DXIL_CONTAINER_H
#define HLSLRES_TARGET_DXIL_CONTAINER_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Support/LLVM.h"

namespace mlir::hlslres {

/// Appends the signed container that Direct3D 12 loads.
LogicalResult writeDXILContainer(ModuleOp module,
                                 SmallVectorImpl<char> &container);

/// Appends the LLVM 3.7 bitcode alone, as the container's DXIL part holds it.
LogicalResult writeDXILBitcode(ModuleOp module, SmallVectorImpl<char> &bitcode);

/// Prints the signatures and bindings as comments, then the program as LLVM 3.7
/// assembly, whose pointers are typed.
LogicalResult printDXIL(ModuleOp module, raw_ostream &os);

/// Prints the program as IR that LLVM 22 reads.
LogicalResult printDXILAsLLVMIR(ModuleOp module, raw_ostream &os);

} // namespace mlir::hlslres

#endif // HLSLRES_TARGET_DXIL_CONTAINER_H
