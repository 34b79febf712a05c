#include "UndefinedValues.h"

#include "Runtime/DXIL/Shader.h"

using namespace llvm;
using namespace runner;

UndefinedValues::UndefinedValues(IRBuilder<> &builder, Value *address)
    : builder(builder),
      word(builder.CreateLoad(builder.getInt64Ty(), address)) {}

Value *UndefinedValues::getGarbage(Type *type) {
  Value *&value = garbageOfType[type];
  IRBuilder<> atStart(word->getNextNode());
  if (!value)
    value = atStart.CreateBitOrPointerCast(
        atStart.CreateTrunc(word, atStart.getIntNTy(getScalar(type).bits)),
        type);
  return value;
}

/// The host would trap where Direct3D gives all ones, or wraps around.
Value *UndefinedValues::rewriteDivision(BinaryOperator &division) {
  Value *divisor = division.getOperand(1);
  Type *type = division.getType();
  Constant *ones = Constant::getAllOnesValue(type);
  Value *isZero = builder.CreateIsNull(divisor), *traps = isZero;
  if (is_contained({Instruction::SDiv, Instruction::SRem},
                   division.getOpcode())) {
    APInt least = APInt::getSignedMinValue(type->getIntegerBitWidth());
    traps = builder.CreateOr(
        traps, builder.CreateAnd(builder.CreateICmpEQ(divisor, ones),
                                 builder.CreateICmpEQ(division.getOperand(0),
                                                      builder.getInt(least))));
  }
  Value *safe = builder.CreateBinOp(
      division.getOpcode(), division.getOperand(0),
      builder.CreateSelect(traps, ConstantInt::get(type, 1), divisor));
  return builder.CreateSelect(isZero, ones, safe);
}

/// The host would hide a shift whose amount was not masked.
Value *UndefinedValues::rewriteShift(BinaryOperator &shift) {
  Type *type = shift.getType();
  Value *amount = shift.getOperand(1);
  Value *fits = builder.CreateICmpULT(
      amount, ConstantInt::get(type, type->getIntegerBitWidth()));
  return builder.CreateSelect(
      fits, builder.CreateBinOp(shift.getOpcode(), shift.getOperand(0), amount),
      getGarbage(type));
}

Value *UndefinedValues::define(Instruction &instruction) {
  instruction.dropPoisonGeneratingFlags();
  if (isa<FPMathOperator>(instruction))
    instruction.copyFastMathFlags(FastMathFlags());
  if (isa<CallInst>(instruction))
    return nullptr;
  // The host would take whatever a register holds.
  for (Use &operand : instruction.operands())
    if (Type *type = operand->getType();
        isa<UndefValue>(operand) &&
        (type->isIntegerTy() || type->isFloatingPointTy()))
      operand = getGarbage(type);

  if (instruction.isIntDivRem())
    return rewriteDivision(cast<BinaryOperator>(instruction));
  if (instruction.isShift())
    return rewriteShift(cast<BinaryOperator>(instruction));
  if (isa<FPToSIInst, FPToUIInst>(instruction))
    return builder.CreateIntrinsic(instruction.getType(),
                                   isa<FPToSIInst>(instruction)
                                       ? Intrinsic::fptosi_sat
                                       : Intrinsic::fptoui_sat,
                                   instruction.getOperand(0));
  if (auto *local = dyn_cast<AllocaInst>(&instruction)) {
    uint64_t size = *local->getAllocationSize(local->getDataLayout());
    builder.SetInsertPoint(local->getNextNode());
    builder.CreateMemSet(local, getGarbage(builder.getInt8Ty()), size, {});
  }
  return nullptr;
}
