// LLVM 3.7's operators, found by the llvm dialect's.

#ifndef HLSLRES_LIB_TARGET_DXIL_TRANSLATE_OPERATORS_H
#define HLSLRES_LIB_TARGET_DXIL_TRANSLATE_OPERATORS_H

#include "Target/DXIL/Bitcode/Program.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::hlslres::dxil {

/// Each returns null where LLVM 3.7 has no such operator.
const typed::Operator *findBinaryOperator(OperationName name);
const typed::Operator *findCastOperator(OperationName name);
const typed::Operator *findAtomicOperator(LLVM::AtomicBinOp op);

typed::Operator getPredicate(LLVM::ICmpPredicate predicate);
typed::Operator getPredicate(LLVM::FCmpPredicate predicate);

} // namespace mlir::hlslres::dxil

#endif // HLSLRES_LIB_TARGET_DXIL_TRANSLATE_OPERATORS_H
