// One name for each shader operation, whether it came as an intrinsic of either
// triple or as a function that the prelude declares.

#ifndef HLSLRES_LIB_IMPORT_PREPARE_OPERATIONS_H
#define HLSLRES_LIB_IMPORT_PREPARE_OPERATIONS_H

#include "llvm/IR/IRBuilder.h"

namespace llvm::hlslres {

/// Renames such a function, so that LLVM no longer checks its signature.
void nameOperation(Function &function);

/// The name, such as "wave.readlane", of the operation that `value` is or
/// calls; otherwise empty.
StringRef getOperationName(const Value *value);

/// The name that the operation's function had in the input.
StringRef getOriginalName(const Function &function);

/// Whether the operation's result depends on which lanes of the wave run it.
bool isWaveOperation(StringRef name);

/// Whether the call's operands are as `signature` says, one letter each:
///   T  as the result         S  as the first operand   h  handle
///   f  floats                n  integers               x  numbers
///   F  one float             i  i32                    b  i1
///   c  constant integer      p  pointer                .  anything
bool hasSignature(const CallBase &call, StringRef signature);

CallInst *createOperation(IRBuilderBase &builder, StringRef name, Type *result,
                          ArrayRef<Value *> operands);

/// Gives the uses of `call` to `result`, and erases it.
void replaceCall(CallInst *call, Value *result);

/// The calls of `function`, in an order that depends only on the input.
SmallVector<CallInst *> getCalls(Function &function);

} // namespace llvm::hlslres

#endif // HLSLRES_LIB_IMPORT_PREPARE_OPERATIONS_H
