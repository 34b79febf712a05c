// Translates the LLVM IR of clang's HLSL front end to the hlslres dialect.

#ifndef HLSLRES_IMPORT_IMPORT_H
#define HLSLRES_IMPORT_IMPORT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <string>

namespace mlir::hlslres {

struct ImportOptions {
  /// If an entry point has this name, it is the only one that is imported.
  std::string entryPoint;
  /// If not empty, it stands for the module's target triple.
  std::string triple;
};

/// Reads the text of clang 22 or 23, or the bitcode of clang 22, for a DXIL or
/// SPIR-V triple. Returns a verified module, or null after a diagnostic.
OwningOpRef<ModuleOp> importLLVMIR(llvm::MemoryBufferRef input,
                                   MLIRContext *context,
                                   const ImportOptions &options = {});

} // namespace mlir::hlslres

#endif // HLSLRES_IMPORT_IMPORT_H
