// Translates the instructions of one function.

#ifndef HLSLRES_LIB_IMPORT_TRANSLATE_FUNCTIONIMPORTER_H
#define HLSLRES_LIB_IMPORT_TRANSLATE_FUNCTIONIMPORTER_H

#include "Import/Memory/Address.h"
#include "ModuleImporter.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::hlslres::importer {

/// The leaves of a value.
using Values = SmallVector<Value, 1>;
using Path = SmallVector<OpFoldResult, 4>;

/// What a pointer's root stands for.
struct Root {
  enum Kind {
    Variable,
    Buffer,
    RawBuffer,
    TypedBuffer,
    Texture,
    Stage,
    System
  };
  Kind kind = Variable;
  /// A reference, a handle, or the system value.
  Value value;
  /// The element's index or the member's number; the byte offset in a raw
  /// buffer; a texture's coordinates.
  Path path;
  const Shape *shape = nullptr;
  StageVariableOp variable;
};

class FunctionImporter {
public:
  FunctionImporter(ModuleImporter &module, llvm::Function &input,
                   func::FuncOp output);
  LogicalResult run();

  /// Operands are translated before their instruction is.
  const Values &getLeaves(const llvm::Value *value) const {
    return values.find(value)->second;
  }
  Value get(const llvm::Value *value) const { return getLeaves(value).front(); }
  /// An index as the i32 that hlslres wants.
  Value getIndex(llvm::Value *index, bool isSigned = true);
  Value getConstant(TypedAttr value);
  Value getWord(int64_t value) {
    return getConstant(builder.getI32IntegerAttr(value));
  }
  Value getZero(Type type) { return getConstant(builder.getZeroAttr(type)); }
  InFlightDiagnostic emitError() const {
    return mlir::emitError(builder.getLoc());
  }

  FailureOr<Root> getRoot(llvm::Value *pointer);

  ModuleImporter &module;
  ImplicitLocOpBuilder builder;

private:
  LogicalResult prepareOperand(llvm::Value *value);
  LogicalResult appendConstant(llvm::Constant *constant, ArrayRef<Type> &types,
                               Values &leaves);
  LogicalResult importInstruction(llvm::Instruction &instruction);
  FailureOr<Values> translate(llvm::Instruction &instruction,
                              ArrayRef<Type> types);
  FailureOr<Values> translateAggregate(llvm::Instruction &instruction);
  FailureOr<Values> translateFunctionCall(llvm::CallInst &call);
  /// An undefined handle has the type of whatever it flows into.
  void adaptPoison(Values &leaves, TypeRange types);

  // Blocks.cpp
  LogicalResult translateTerminator(llvm::Instruction &terminator);
  void addLoopHint(llvm::Instruction &input, Operation *branch);
  FailureOr<Values> getEdgeOperands(llvm::BasicBlock *from,
                                    llvm::BasicBlock *to);

  llvm::Function &input;
  func::FuncOp output;
  /// Inserts constants and variables at the function's start.
  OpBuilder prologue;
  DenseMap<const llvm::Value *, Values> values;
  DenseMap<const llvm::BasicBlock *, Block *> blocks;
  /// Those whose instructions are being translated, or have been.
  DenseSet<Block *> startedBlocks;
  DenseMap<const llvm::Value *, Root> variables;
  DenseMap<Attribute, Value> constants;
};

Value createHandle(ImplicitLocOpBuilder &builder, ResourceOp resource,
                   Value index = {});

arith::FastMathFlags getFastMathFlags(const llvm::Instruction &instruction);

// Each of these returns null or an empty optional if the instruction is not its
// own.

/// Arithmetic.cpp: operators, comparisons, casts and vector instructions.
Value translateArithmetic(FunctionImporter &function,
                          llvm::Instruction &instruction, Type type);

/// Accesses.cpp: loads, stores and atomics.
FailureOr<Values> translateAccess(FunctionImporter &function,
                                  llvm::Instruction &access,
                                  ArrayRef<Type> types);

/// Calls.cpp: math, waves, barriers and system values.
std::optional<Values> translateCall(FunctionImporter &function,
                                    llvm::CallInst &call, ArrayRef<Type> types);

/// Formulas.cpp: the calls that are several operations.
std::optional<Values> translateFormula(FunctionImporter &function,
                                       llvm::CallInst &call, StringRef name,
                                       ArrayRef<Type> types);

/// ResourceCalls.cpp: the operations named "resource." + `name`.
std::optional<Values> translateResourceCall(FunctionImporter &function,
                                            llvm::CallInst &call,
                                            StringRef name,
                                            ArrayRef<Type> types);

} // namespace mlir::hlslres::importer

#endif // HLSLRES_LIB_IMPORT_TRANSLATE_FUNCTIONIMPORTER_H
