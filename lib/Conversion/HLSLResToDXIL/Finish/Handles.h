// Reads back, from lowered code, what kind of resource a handle is for.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_FINISH_HANDLES_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_FINISH_HANDLES_H

#include "HLSLRes/Dialect/DXIL/Ops.h"

namespace mlir::hlslres::to_dxil {

class HandleShapes {
public:
  explicit HandleShapes(Operation *module);

  /// Known for an hlslres handle, and for the result of `dxil.create_handle`
  /// or `dxil.annotate_handle`.
  std::optional<dxil::ResourceShape> lookup(Value handle) const;

  /// Null if there is none.
  dxil::ResourceOp findDeclaration(Operation *handle) const;

private:
  /// By class and id.
  DenseMap<std::pair<uint64_t, uint64_t>, dxil::ResourceOp> declared;
};

/// Whether the operand is a constant or undefined.
bool isImmediate(Value value);

/// The commonest instructions on 32-bit scalars. They touch no handle, need no
/// flag and are in every profile.
inline bool isPlainInstruction(Operation *op) {
  if (!isa<LLVM::FMulOp, LLVM::FAddOp, LLVM::FSubOp, LLVM::FDivOp, LLVM::AddOp,
           LLVM::AndOp, LLVM::OrOp, LLVM::ShlOp, LLVM::LShrOp>(op))
    return false;
  Type type = op->getResult(0).getType();
  return isa<Float32Type>(type) || type.isInteger(32);
}

} // namespace mlir::hlslres::to_dxil

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_FINISH_HANDLES_H
