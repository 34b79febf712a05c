// Writes out the calls that have no operation of their own in hlslres.

#ifndef HLSLRES_LIB_IMPORT_PREPARE_FORMULA_H
#define HLSLRES_LIB_IMPORT_PREPARE_FORMULA_H

#include "Operations.h"

#include "llvm/Analysis/VectorUtils.h"

namespace llvm::hlslres {

/// Builds the formula of one call, whose first operands are x, y and z. Each
/// method returns null if the call is not of its kind.
class Formula : IRBuilder<> {
public:
  explicit Formula(CallInst *call) : IRBuilder<>(call), call(call) {
    if (isa<FPMathOperator>(call))
      setFastMathFlags(call->getFastMathFlags());
    for (auto [operand, value] : zip(std::array{&x, &y, &z}, call->args()))
      *operand = value;
  }

  Value *expandFloatOperation(StringRef name);
  Value *expandIntegerOperation(StringRef name);
  Value *expandIntegerIntrinsic(Intrinsic::ID id);
  Value *expandFloatIntrinsic(Intrinsic::ID id);
  Value *expandReduction(Intrinsic::ID id);
  Value *expandPreludeOperation(StringRef name);
  Value *expandMatrixOperation(StringRef name);

private:
  static unsigned getLanes(Value *value) {
    auto *type = dyn_cast<FixedVectorType>(value->getType());
    return type ? type->getNumElements() : 1;
  }

  Value *real(double value) { return ConstantFP::get(x->getType(), value); }
  Value *integer(int64_t value, Type *type = nullptr) {
    return ConstantInt::get(type ? type : x->getType(), value,
                            /*IsSigned=*/true,
                            /*ImplicitTrunc=*/true);
  }
  Value *getLane(Value *value, unsigned lane) {
    return value->getType()->isVectorTy() ? CreateExtractElement(value, lane)
                                          : value;
  }
  Value *slice(Value *value, unsigned first, unsigned count) {
    return CreateShuffleVector(value, createSequentialMask(first, count, 0));
  }
  Value *operation(StringRef name, ArrayRef<Value *> operands) {
    return createOperation(*this, name, operands[0]->getType(), operands);
  }
  Value *pair(Value *first, Value *second) {
    Value *none = PoisonValue::get(call->getType());
    return CreateInsertValue(CreateInsertValue(none, first, 0), second, 1);
  }
  Value *reduce(Value *vector, function_ref<Value *(Value *, Value *)> combine,
                Value *start = nullptr);
  Value *multiplyAdd(Value *a, Value *b, Value *sum);
  Value *dot(Value *a, Value *b);
  Value *sign(Value *isAbove, Value *isBelow);
  Value *multiplyMatrices(unsigned rows, unsigned left, unsigned right,
                          unsigned columns);
  Value *getMinor(ArrayRef<unsigned> rows, unsigned size);
  Value *testClass(FPClassTest classes);
  Value *arcTangent2(Value *rise, Value *run);
  Value *packedDot(bool isSigned);

  CallInst *call;
  Value *x = nullptr, *y = nullptr, *z = nullptr;
};

} // namespace llvm::hlslres

#endif // HLSLRES_LIB_IMPORT_PREPARE_FORMULA_H
