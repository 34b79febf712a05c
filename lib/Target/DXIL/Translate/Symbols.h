// Declares a program's functions, and the `dx.op` ones that they call.

#ifndef HLSLRES_LIB_TARGET_DXIL_TRANSLATE_SYMBOLS_H
#define HLSLRES_LIB_TARGET_DXIL_TRANSLATE_SYMBOLS_H

#include "Target/DXIL/Translate.h"

#include "HLSLRes/Dialect/DXIL/Ops.h"

namespace mlir::hlslres::dxil {

/// What the functions of a program share.
class Symbols {
public:
  explicit Symbols(Translation &translation) : translation(translation) {}

  LogicalResult declareFunction(LLVM::LLVMFuncOp function);
  /// The first call of each gives it its type.
  const typed::Function &
  declareIntrinsic(IntrinsicOpInterface op, const typed::Type *result,
                   ArrayRef<const typed::Value *> arguments);

private:
  Translation &translation;
  /// Several operations share a function, which is known by its name.
  llvm::StringMap<const typed::Function *> intrinsicsByName;
  DenseMap<std::pair<unsigned, Type>, const typed::Function *> intrinsics;
};

} // namespace mlir::hlslres::dxil

#endif // HLSLRES_LIB_TARGET_DXIL_TRANSLATE_SYMBOLS_H
