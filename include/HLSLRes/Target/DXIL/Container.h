// Writes a module of the llvm and dxil dialects as DXIL.
//
// These functions only encode. What DXIL cannot hold is an error at its
// operation, and after an error nothing has been written.

#ifndef HLSLRES_TARGET_DXIL_CONTAINER_H
#define HLSLRES_TARGET_DXIL_CONTAINER_H

#include "HLSLRes/Target/DXIL/ContainerParts.h"
#include "HLSLRes/Target/Debug/Sources.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::hlslres {

struct DXILDebugOptions {
  /// Null for no debug information.
  const DebugSources *sources = nullptr;
  /// Without it there are only the sources, and no program with lines.
  bool hasProgram = true;
  /// Whether the shader's hash covers the debug information too.
  bool hashesSources = false;
  /// Where the PDB will be. If it is empty or ends with a slash, the file is
  /// named after the hash.
  std::string path;
};

/// The name by which a container with these options refers to its PDB.
std::string getPDBName(const DXILDebugOptions &options,
                       const ContainerParts &parts);

/// All the parts of the module's container, with those that only a PDB holds.
FailureOr<ContainerParts> makeDXILContainer(ModuleOp module,
                                            const DXILDebugOptions &debug = {});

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
