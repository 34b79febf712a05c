// Gives a fixed result to all that LLVM leaves undefined, so that a run does
// not depend on the host.

#ifndef HLSLRES_LIB_RUNTIME_DXIL_LOAD_UNDEFINEDVALUES_H
#define HLSLRES_LIB_RUNTIME_DXIL_LOAD_UNDEFINEDVALUES_H

#include "llvm/IR/IRBuilder.h"

namespace runner {

/// Serves one function.
class UndefinedValues {
public:
  /// `builder` is in the entry block, and `address` that of
  /// `Shader::undefined`, which may change between runs.
  UndefinedValues(llvm::IRBuilder<> &builder, llvm::Value *address);

  /// `Shader::undefined` as a scalar of `type`.
  llvm::Value *getGarbage(llvm::Type *type);
  /// With the builder before `instruction`, mends that in place and returns
  /// null, or returns the value that is to replace it. A call keeps its `undef`
  /// operands, since the runtime asks which they are.
  llvm::Value *define(llvm::Instruction &instruction);

private:
  llvm::Value *rewriteDivision(llvm::BinaryOperator &division);
  llvm::Value *rewriteShift(llvm::BinaryOperator &shift);

  llvm::IRBuilder<> &builder;
  llvm::Instruction *word;
  llvm::DenseMap<llvm::Type *, llvm::Value *> garbageOfType;
};

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_DXIL_LOAD_UNDEFINEDVALUES_H
