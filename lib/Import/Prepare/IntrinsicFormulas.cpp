// The formulas of LLVM's own intrinsics, most of which only its optimiser
// makes.

#include "Formula.h"

#include "llvm/Transforms/Utils/LoopUtils.h"

namespace llvm::hlslres {

Value *Formula::expandIntegerIntrinsic(Intrinsic::ID id) {
  unsigned bits = x->getType()->getScalarSizeInBits();
  switch (id) {
  case Intrinsic::uadd_with_overflow: {
    Value *sum = CreateAdd(x, y);
    return pair(sum, CreateICmpULT(sum, x));
  }
  case Intrinsic::usub_with_overflow: {
    Value *difference = CreateSub(x, y);
    return pair(difference, CreateICmpULT(x, y));
  }
  case Intrinsic::sadd_with_overflow:
  case Intrinsic::ssub_with_overflow:
  case Intrinsic::sadd_sat:
  case Intrinsic::ssub_sat: {
    bool adds =
        id == Intrinsic::sadd_with_overflow || id == Intrinsic::sadd_sat;
    Value *result = adds ? CreateAdd(x, y) : CreateSub(x, y);
    Value *shrinks = adds ? CreateIsNeg(y) : CreateICmpSGT(y, integer(0));
    Value *overflows = CreateXor(shrinks, CreateICmpSLT(result, x));
    if (call->getType()->isStructTy())
      return pair(result, overflows);
    Value *limit =
        CreateXor(CreateAShr(result, bits - 1), APInt::getSignedMinValue(bits));
    return CreateSelect(overflows, limit, result);
  }
  case Intrinsic::umul_with_overflow: {
    Value *product = CreateMul(x, y);
    Value *divisor = CreateBinaryIntrinsic(Intrinsic::umax, x, integer(1));
    return pair(product, CreateICmpUGT(y, CreateUDiv(integer(-1), divisor)));
  }
  case Intrinsic::uadd_sat:
    return CreateAdd(CreateBinaryIntrinsic(Intrinsic::umin, x, CreateNot(y)),
                     y);
  case Intrinsic::usub_sat:
    return CreateSub(CreateBinaryIntrinsic(Intrinsic::umax, x, y), y);
  case Intrinsic::scmp:
  case Intrinsic::ucmp: {
    auto above = id == Intrinsic::scmp ? CmpInst::ICMP_SGT : CmpInst::ICMP_UGT;
    Value *isAbove = CreateICmp(above, x, y);
    return sign(isAbove, CreateICmp(above, y, x));
  }
  case Intrinsic::fshl:
  case Intrinsic::fshr: {
    // Shifting by one first keeps the other count below the width.
    Value *count = CreateURem(z, integer(bits));
    Value *rest = CreateSub(integer(bits - 1), count);
    bool isLeft = id == Intrinsic::fshl;
    Value *high =
        isLeft ? CreateShl(x, count) : CreateShl(CreateShl(x, 1), rest);
    return CreateOr(high, isLeft ? CreateLShr(CreateLShr(y, 1), rest)
                                 : CreateLShr(y, count));
  }
  case Intrinsic::bswap: {
    Value *result = integer(0);
    for (unsigned low = 0; low < bits; low += 8)
      result = CreateOr(
          CreateShl(CreateAnd(CreateLShr(x, low), 255), bits - 8 - low),
          result);
    return result;
  }
  case Intrinsic::ctlz:
  case Intrinsic::cttz: {
    Value *bit = CreateSExtOrTrunc(
        createOperation(*this,
                        id == Intrinsic::ctlz ? "firstbituhigh" : "firstbitlow",
                        x->getType()->getWithNewBitWidth(32), x),
        x->getType());
    return id == Intrinsic::ctlz
               ? CreateSub(integer(bits - 1), bit)
               : CreateBinaryIntrinsic(Intrinsic::umin, bit, integer(bits));
  }
  case Intrinsic::experimental_cttz_elts: {
    Value *first = integer(getLanes(x), call->getType());
    for (unsigned lane : reverse(seq(getLanes(x))))
      first = CreateSelect(CreateIsNotNull(getLane(x, lane)),
                           integer(lane, call->getType()), first);
    return first;
  }
  case Intrinsic::expect:
  case Intrinsic::annotation:
    return x;
  default:
    return nullptr;
  }
}

Value *Formula::testClass(FPClassTest classes) {
  const fltSemantics &format = x->getType()->getScalarType()->getFltSemantics();
  Type *type =
      x->getType()->getWithNewType(getIntNTy(APFloat::getSizeInBits(format)));
  APInt infinity = APFloat::getInf(format).bitcastToAPInt();
  APInt quiet = APFloat::getQNaN(format).bitcastToAPInt();
  APInt normal = APFloat::getSmallestNormalized(format).bitcastToAPInt();
  APInt minus = APInt::getSignMask(infinity.getBitWidth()),
        zero = minus ^ minus;
  // Each class is one or two ranges of bit patterns.
  const std::tuple<FPClassTest, APInt, APInt> ranges[] = {
      {fcPosZero, zero, zero + 1},     {fcPosSubnormal, zero + 1, normal},
      {fcPosNormal, normal, infinity}, {fcPosInf, infinity, infinity + 1},
      {fcSNan, infinity + 1, quiet},   {fcQNan, quiet, minus}};
  Value *pattern = CreateBitCast(x, type);
  Value *result = ConstantInt::getFalse(call->getType());
  for (const auto &[positive, begin, end] : ranges) {
    for (const auto &[kind, offset] :
         {std::pair(positive, zero), {fneg(positive), minus}}) {
      if (classes & kind)
        result = CreateOr(
            CreateICmpULT(
                CreateSub(pattern, ConstantInt::get(type, begin + offset)),
                ConstantInt::get(type, end - begin)),
            result);
    }
  }
  return result;
}

// HLSL's is not C's, which math.atan2 is: at the origin it gives pi/2.
Value *Formula::arcTangent2(Value *rise, Value *run) {
  Value *angle = CreateUnaryIntrinsic(Intrinsic::atan, CreateFDiv(rise, run));
  Value *isBelow = CreateFCmpOLT(rise, real(0));
  Value *turn = CreateSelect(isBelow, real(-numbers::pi), real(numbers::pi));
  Value *isLeft = CreateFCmpOLT(run, real(0));
  angle = CreateSelect(isLeft, CreateFAdd(angle, turn), angle);
  Value *upright =
      CreateSelect(isBelow, real(-numbers::pi / 2), real(numbers::pi / 2));
  return CreateSelect(CreateFCmpOEQ(run, real(0)), upright, angle);
}

Value *Formula::expandFloatIntrinsic(Intrinsic::ID id) {
  switch (id) {
  case Intrinsic::atan2:
    return arcTangent2(x, y);
  case Intrinsic::is_fpclass:
    return testClass(FPClassTest(cast<ConstantInt>(y)->getZExtValue()));
  case Intrinsic::exp10:
    return CreateUnaryIntrinsic(
        Intrinsic::exp2, CreateFMul(x, real(numbers::ln10 / numbers::ln2)));
  case Intrinsic::ldexp:
    return CreateFMul(x, CreateUnaryIntrinsic(Intrinsic::exp2,
                                              CreateSIToFP(y, x->getType())));
  case Intrinsic::powi: {
    // A GPU's pow is undefined for a negative base.
    auto *type = dyn_cast<FixedVectorType>(x->getType());
    Value *power = type ? CreateVectorSplat(type->getNumElements(), y) : y;
    Value *base = CreateUnaryIntrinsic(Intrinsic::fabs, x);
    Value *size = CreateBinaryIntrinsic(Intrinsic::pow, base,
                                        CreateSIToFP(power, x->getType()));
    Value *isOdd = CreateTrunc(power, power->getType()->getWithNewBitWidth(1));
    Value *isNegative = CreateAnd(isOdd, CreateFCmpOLT(x, real(0)));
    return CreateSelect(isNegative, CreateFNeg(size), size);
  }
  case Intrinsic::copysign: {
    unsigned bits = x->getType()->getScalarSizeInBits();
    Type *type = x->getType()->getWithNewType(getIntNTy(bits));
    Value *size =
        CreateAnd(CreateBitCast(x, type), APInt::getSignedMaxValue(bits));
    Value *signBit =
        CreateAnd(CreateBitCast(y, type), APInt::getSignMask(bits));
    return CreateBitCast(CreateOr(size, signBit), x->getType());
  }
  case Intrinsic::minimum:
  case Intrinsic::maximum: {
    Value *number =
        id == Intrinsic::minimum ? CreateMinNum(x, y) : CreateMaxNum(x, y);
    return CreateSelect(CreateFCmpUNO(x, y), ConstantFP::getQNaN(x->getType()),
                        number);
  }
  case Intrinsic::canonicalize:
  case Intrinsic::arithmetic_fence:
    return x;
  default:
    return nullptr;
  }
}

Value *Formula::expandReduction(Intrinsic::ID id) {
  if (!Intrinsic::getBaseName(id).starts_with("llvm.vector.reduce."))
    return nullptr;
  unsigned opcode = getArithmeticReductionInstruction(id);
  return reduce(
      y ? y : x,
      [&](Value *a, Value *b) {
        return Instruction::isBinaryOp(opcode)
                   ? CreateBinOp(Instruction::BinaryOps(opcode), a, b)
                   : CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(id), a,
                                           b);
      },
      y ? x : nullptr);
}

} // namespace llvm::hlslres
