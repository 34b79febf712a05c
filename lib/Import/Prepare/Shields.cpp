// LLVM's inliner simplifies what it copies, by C's rules. A shield hides from
// it each operand that could make a result undefined.

#include "Import/Steps.h"
#include "Operations.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

namespace llvm::hlslres {

static constexpr StringLiteral shieldName = "shield";

static bool mayBeUndefined(Instruction &instruction) {
  if (instruction.isIntDivRem())
    return !isSafeToSpeculativelyExecute(&instruction);
  return (instruction.isShift() ||
          isa<FPToUIInst, FPToSIInst, ExtractElementInst, InsertElementInst>(
              instruction)) &&
         canCreatePoison(cast<Operator>(&instruction));
}

/// Clang itself folds `1 / 0` to poison.
static void definePoison(Instruction &instruction) {
  if (!isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, CallInst,
           StoreInst, ReturnInst>(instruction))
    return;
  for (Use &operand : instruction.operands())
    if (Type *type = operand->getType();
        isa<PoisonValue>(operand) &&
        (type->isIntOrIntVectorTy() || type->isFPOrFPVectorTy()))
      operand.set(Constant::getNullValue(type));
}

void addShields(Function &function) {
  for (Instruction &instruction : instructions(function)) {
    // The importer reads `inbounds`, and no step folds by it.
    if (!isa<GetElementPtrInst>(instruction))
      instruction.dropPoisonGeneratingAnnotations();
    definePoison(instruction);
    if (!mayBeUndefined(instruction))
      continue;
    Use &operand = instruction.getOperandUse(instruction.getNumOperands() - 1);
    IRBuilder<> builder(&instruction);
    operand.set(createOperation(builder, shieldName, operand->getType(),
                                operand.get()));
  }
}

void removeShields(Module &module) {
  for (Function &function : module) {
    if (getOperationName(&function) != shieldName)
      continue;
    for (CallInst *call : getCalls(function)) {
      if (!hasSignature(*call, "T"))
        continue;
      replaceCall(call, call->getArgOperand(0));
    }
  }
}

} // namespace llvm::hlslres
