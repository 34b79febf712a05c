// Writes out the intrinsics that have no operation of their own in hlslres.

#include "Operations.h"
#include "Prepare.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace llvm::hlslres {
namespace {

unsigned getLanes(Value *value) {
  auto *type = dyn_cast<FixedVectorType>(value->getType());
  return type ? type->getNumElements() : 1;
}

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
  Value *expandVectorIntrinsic(Intrinsic::ID id);

private:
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
  Value *multiplyMatrices();
  Value *testClass(FPClassTest classes);
  Value *packedDot(bool isSigned);

  CallInst *call;
  Value *x = nullptr, *y = nullptr, *z = nullptr;
};

Value *Formula::reduce(Value *vector,
                       function_ref<Value *(Value *, Value *)> combine,
                       Value *start) {
  for (unsigned lane = 0; lane < getLanes(vector); ++lane)
    start =
        start ? combine(start, getLane(vector, lane)) : getLane(vector, lane);
  return start;
}

Value *Formula::multiplyAdd(Value *a, Value *b, Value *sum) {
  if (a->getType()->isIntOrIntVectorTy())
    return sum ? CreateAdd(CreateMul(a, b), sum) : CreateMul(a, b);
  return sum ? CreateIntrinsic(Intrinsic::fmuladd, a->getType(), {a, b, sum})
             : CreateFMul(a, b);
}

Value *Formula::dot(Value *a, Value *b) {
  Type *scalar = a->getType()->getScalarType();
  if (scalar->isFloatingPointTy() && getLanes(a) >= 2 && getLanes(a) <= 4)
    return createOperation(*this, "dot", scalar, {a, b});
  Value *sum = nullptr;
  for (unsigned lane = 0; lane < getLanes(a); ++lane)
    sum = multiplyAdd(getLane(a, lane), getLane(b, lane), sum);
  return sum;
}

Value *Formula::sign(Value *isAbove, Value *isBelow) {
  if (!call->getType()->isIntOrIntVectorTy() || getLanes(call) != getLanes(x))
    return nullptr;
  Type *type =
      isAbove->getType()->getWithNewType(call->getType()->getScalarType());
  return CreateSub(CreateZExt(isAbove, type), CreateZExt(isBelow, type));
}

Value *Formula::packedDot(bool isSigned) {
  auto getByte = [&](Value *word, unsigned index) {
    return isSigned ? CreateAShr(CreateShl(word, 24 - 8 * index), 24)
                    : CreateAnd(CreateLShr(word, 8 * index), 255);
  };
  Value *sum = x;
  for (unsigned index = 0; index < 4; ++index) {
    Value *left = getByte(y, index);
    sum = multiplyAdd(left, getByte(z, index), sum);
  }
  return sum;
}

Value *Formula::expandFloatOperation(StringRef name) {
  auto is = [&](StringRef expected, StringRef signature) {
    return name == expected && hasSignature(*call, signature);
  };
  if (is("fdot", "fS"))
    return dot(x, y);
  if (is("degrees", "f"))
    return CreateFMul(x, real(180 / numbers::pi));
  if (is("radians", "f"))
    return CreateFMul(x, real(numbers::pi / 180));
  if (is("step", "fS"))
    return CreateSelect(CreateFCmpOLT(y, x), real(0), real(1));
  if (is("nclamp", "fSS"))
    return CreateMinNum(CreateMaxNum(x, y), z);
  if (is("sign", "f")) {
    Value *isAbove = CreateFCmpOGT(x, real(0));
    return sign(isAbove, CreateFCmpOLT(x, real(0)));
  }
  if (is("distance", "fS"))
    return createOperation(*this, "length", call->getType(), CreateFSub(x, y));
  if (is("faceforward", "fSS")) {
    Value *side = dot(y, z);
    Value *isBehind = CreateFCmpOLT(side, ConstantFP::getZero(side->getType()));
    return CreateSelect(isBehind, x, CreateFNeg(x));
  }
  if (is("fwidth", "f")) {
    Value *across = CreateUnaryIntrinsic(Intrinsic::fabs, operation("ddx", x));
    return CreateFAdd(
        across, CreateUnaryIntrinsic(Intrinsic::fabs, operation("ddy", x)));
  }
  if (is("dot2add", "FFFFF") && x->getType()->isFloatTy()) {
    Value *sum = x;
    for (unsigned lane = 1; lane <= 2; ++lane) {
      Value *left = CreateFPCast(call->getArgOperand(lane), x->getType());
      sum = multiplyAdd(
          left, CreateFPCast(call->getArgOperand(lane + 2), x->getType()), sum);
    }
    return sum;
  }
  if (is("unpackhalf2x16", "i")) {
    Value *result = PoisonValue::get(FixedVectorType::get(getFloatTy(), 2));
    for (unsigned lane = 0; lane < 2; ++lane)
      result =
          CreateInsertElement(result,
                              createOperation(*this, "f16tof32", getFloatTy(),
                                              lane ? CreateLShr(x, 16) : x),
                              lane);
    return result;
  }
  if (is("packhalf2x16", "f") && getLanes(x) == 2) {
    auto narrow = [&](unsigned lane) {
      return createOperation(*this, "f32tof16", getInt32Ty(), getLane(x, lane));
    };
    Value *low = narrow(0);
    return CreateOr(low, CreateShl(narrow(1), 16));
  }
  return nullptr;
}

Value *Formula::expandIntegerOperation(StringRef name) {
  auto is = [&](StringRef expected, StringRef signature) {
    return name == expected && hasSignature(*call, signature);
  };
  if (is("any", "x") || is("all", "x")) {
    Value *flags = x->getType()->isFPOrFPVectorTy() ? CreateFCmpUNE(x, real(0))
                   : x->getType()->isIntOrIntVectorTy(1) ? x
                                                         : CreateIsNotNull(x);
    return reduce(flags, [&](Value *a, Value *b) {
      return name == "any" ? CreateOr(a, b) : CreateAnd(a, b);
    });
  }
  if (is("sdot", "nS") || is("udot", "nS"))
    return dot(x, y);
  if (is("imad", "nSS") || is("umad", "nSS"))
    return multiplyAdd(x, y, z);
  if (is("sclamp", "nSS"))
    return CreateBinaryIntrinsic(
        Intrinsic::smin, CreateBinaryIntrinsic(Intrinsic::smax, x, y), z);
  if (is("uclamp", "nSS"))
    return CreateBinaryIntrinsic(
        Intrinsic::umin, CreateBinaryIntrinsic(Intrinsic::umax, x, y), z);
  if (is("sign", "n")) {
    Value *isAbove = CreateICmpSGT(x, integer(0));
    return sign(isAbove, CreateIsNeg(x));
  }
  if (is("dot4add.i8packed", "iii") || is("dot4add.u8packed", "iii"))
    return packedDot(name == "dot4add.i8packed");
  Type *type = call->getType();
  if (name.consume_back(".from.top") && hasSignature(*call, "n") &&
      type->isIntOrIntVectorTy(32)) {
    Value *bit = createOperation(*this, name, type, x);
    Value *top = integer(x->getType()->getScalarSizeInBits() - 1, type);
    Value *isNone = CreateIsNeg(bit);
    return CreateSelect(isNone, bit, CreateSub(top, bit));
  }
  return nullptr;
}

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
    for (auto [kind, offset] :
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

Value *Formula::expandFloatIntrinsic(Intrinsic::ID id) {
  switch (id) {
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

/// Matrices are flat vectors, column by column.
Value *Formula::multiplyMatrices() {
  auto getSize = [&](unsigned operand) -> unsigned {
    return cast<ConstantInt>(call->getArgOperand(operand))->getZExtValue();
  };
  unsigned rows = getSize(2), inner = getSize(3), columns = getSize(4);
  if (getLanes(x) != rows * inner || getLanes(y) != inner * columns)
    return nullptr;
  Value *result = PoisonValue::get(call->getType());
  SmallVector<Value *> products;
  for (unsigned column = 0; column < columns; ++column) {
    if (rows == 1) {
      result = CreateInsertElement(
          result, dot(x, slice(y, column * inner, inner)), column);
      continue;
    }
    Value *sum = nullptr;
    for (unsigned k = 0; k < inner; ++k) {
      Value *factor =
          CreateShuffleVector(y, SmallVector<int>(rows, column * inner + k));
      sum = multiplyAdd(slice(x, k * rows, rows), factor, sum);
    }
    products.push_back(sum);
  }
  if (products.empty())
    return result;
  return products.size() == 1 ? products[0]
                              : concatenateVectors(*this, products);
}

Value *Formula::expandVectorIntrinsic(Intrinsic::ID id) {
  if (id == Intrinsic::matrix_multiply)
    return multiplyMatrices();
  if (id == Intrinsic::matrix_transpose) {
    unsigned rows = cast<ConstantInt>(y)->getZExtValue();
    return CreateShuffleVector(x,
                               createInterleaveMask(rows, getLanes(x) / rows));
  }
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

Value *expand(CallInst *call, StringRef name, Intrinsic::ID id) {
  if (call->arg_empty())
    return nullptr;
  Formula formula(call);
  if (!name.empty()) {
    Value *value = formula.expandFloatOperation(name);
    return value ? value : formula.expandIntegerOperation(name);
  }
  if (Value *value = formula.expandVectorIntrinsic(id))
    return value;
  return call->getArgOperand(0)->getType()->isFPOrFPVectorTy()
             ? formula.expandFloatIntrinsic(id)
             : formula.expandIntegerIntrinsic(id);
}

} // namespace

void expandFormulas(Module &module) {
  for (Function &function : module) {
    StringRef name = getOperationName(&function);
    Intrinsic::ID id = function.getIntrinsicID();
    if ((name.empty() && !id) || name.starts_with("resource."))
      continue;
    for (CallInst *call : getCalls(function)) {
      Value *value = expand(call, name, id);
      // What is left in place is reported when it is translated.
      if (!value || value->getType() != call->getType())
        break;
      call->replaceAllUsesWith(value);
      call->eraseFromParent();
    }
  }
}

} // namespace llvm::hlslres
