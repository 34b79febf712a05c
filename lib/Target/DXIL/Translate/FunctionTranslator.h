// Translates the body of one function.

#ifndef HLSLRES_LIB_TARGET_DXIL_TRANSLATE_FUNCTIONTRANSLATOR_H
#define HLSLRES_LIB_TARGET_DXIL_TRANSLATE_FUNCTIONTRANSLATOR_H

#include "Pointers.h"
#include "Symbols.h"

#include "mlir/IR/Dominance.h"

namespace mlir::hlslres::dxil {

class FunctionTranslator {
public:
  FunctionTranslator(Translation &translation, Symbols &symbols)
      : translation(translation), shader(translation.shader),
        program(translation.program), symbols(symbols),
        constants(translation.constants),
        pointers(program, constants, [this](unsigned first, unsigned second) {
          return dominance.dominates(order[first], order[second]);
        }) {}
  LogicalResult translateBody(LLVM::LLVMFuncOp function);

private:
  using Instruction = typed::Instruction;
  using Operands = SmallVector<const typed::Value *, 16>;

  static LogicalResult refuse(Operation *op, StringRef adjective = "");
  LogicalResult translate(Operation *op);
  LogicalResult translateValue(Operation *op, Instruction::Opcode opcode,
                               typed::Operator spelling = {});
  LogicalResult translateNegation(LLVM::FNegOp op);
  LogicalResult translateAccess(Operation *op, Instruction::Opcode opcode,
                                Value pointer, ValueRange stored,
                                bool isVolatile, typed::Operator spelling = {});
  LogicalResult translateAtomic(LLVM::AtomicRMWOp op);
  LogicalResult noteDebugValue(DebugValueOp op, typed::Function &function);
  LogicalResult translateStep(LLVM::GEPOp op);
  /// For the instructions that may also take or give a struct.
  LogicalResult translateAny(Operation *op, Instruction::Opcode opcode,
                             Operands operands = {}, unsigned code = 0);
  const typed::Type *getResultType(Operation *op);
  LogicalResult appendOperands(ValueRange range, Operands &operands,
                               Location location);
  Instruction &emit(Operation *op, Instruction::Opcode opcode,
                    const typed::Type *type,
                    ArrayRef<const typed::Value *> operands,
                    typed::Operator spelling = {});

  // Calls.cpp
  LogicalResult translateCall(IntrinsicOpInterface op);
  LogicalResult translateLibraryCall(LLVM::CallOp op);
  const typed::Value *loadResource(CreateHandleForLibOp op);

  // Blocks.cpp
  LogicalResult addBlocks(Block *entry);
  LogicalResult translateBranch(Operation *op, ValueRange selector);
  LogicalResult addPhis(Block *block);

  Translation &translation;
  const Shader &shader;
  typed::Program &program;
  Symbols &symbols;
  ConstantTranslator &constants;
  PointerTyper pointers;
  DenseMap<Value, const typed::Value *> values;
  SmallVector<Block *> order;
  DominanceInfo dominance;
  DenseMap<Block *, unsigned> blockNumbers;
  unsigned currentBlock = 0;
};

} // namespace mlir::hlslres::dxil

#endif // HLSLRES_LIB_TARGET_DXIL_TRANSLATE_FUNCTIONTRANSLATOR_H
