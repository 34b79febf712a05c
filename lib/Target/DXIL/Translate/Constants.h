// Translates types, constants and global variables, each on its first use.

#ifndef HLSLRES_LIB_TARGET_DXIL_TRANSLATE_CONSTANTS_H
#define HLSLRES_LIB_TARGET_DXIL_TRANSLATE_CONSTANTS_H

#include "Target/DXIL/Bitcode/Program.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::hlslres::dxil {

/// Each function returns null after it has reported an error.
class ConstantTranslator {
public:
  ConstantTranslator(typed::Program &program, bool isLibrary)
      : program(program), isLibrary(isLibrary) {}

  /// A type that DXIL computes with.
  const typed::Type *getScalarType(Type type, Location location);
  /// What a call takes: also `i8`, a vector, or a struct, which may hold a
  /// pointer.
  const typed::Type *getOperandType(Type type, Location location);
  /// A scalar, or an array of scalars. What is passed to another shader or
  /// function may also be a vector or a named struct, and hold any of these.
  const typed::Type *getVariableType(Type type, Location location);

  static bool isConstant(Operation *op) {
    return isa<LLVM::ConstantOp, LLVM::UndefOp, LLVM::PoisonOp, LLVM::ZeroOp>(
        op);
  }
  /// The result of an operation that isConstant.
  const typed::Value *getConstant(Operation *op, const typed::Type *type);
  const typed::Value *getGlobal(LLVM::GlobalOp op);

private:
  const typed::Type *findScalarType(Type type);
  const typed::Type *findOperandType(Type type);
  const typed::Type *findStructType(LLVM::LLVMStructType record);
  const typed::Value *getConstant(Attribute value, const typed::Type *type,
                                  Location location);
  const typed::Value *getArray(DenseElementsAttr values,
                               const typed::Type *type, Location location);
  const typed::Value *getInitializer(LLVM::GlobalOp op,
                                     const typed::Type *type);

  typed::Program &program;
  bool isLibrary;
  DenseMap<Type, const typed::Type *> operandTypes;
  llvm::StringMap<unsigned> structNames;
  DenseMap<Operation *, const typed::Value *> globals;
};

/// Fails for a name that DXIL keeps for its own functions.
LogicalResult checkSymbolName(StringRef name, Location location);

} // namespace mlir::hlslres::dxil

#endif // HLSLRES_LIB_TARGET_DXIL_TRANSLATE_CONSTANTS_H
