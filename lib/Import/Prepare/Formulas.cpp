// The formulas of shader operations.

#include "Formula.h"
#include "Import/Steps.h"

namespace llvm::hlslres {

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
  for (unsigned lane = 0; lane < getLanes(a); ++lane) {
    Value *left = getLane(a, lane);
    sum = multiplyAdd(left, getLane(b, lane), sum);
  }
  return sum;
}

Value *Formula::sign(Value *isAbove, Value *isBelow) {
  if (!call->getType()->isIntOrIntVectorTy() || getLanes(call) != getLanes(x))
    return nullptr;
  Type *type =
      isAbove->getType()->getWithNewType(call->getType()->getScalarType());
  Value *above = CreateZExt(isAbove, type);
  return isBelow ? CreateSub(above, CreateZExt(isBelow, type)) : above;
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

Value *Formula::expandPreludeOperation(StringRef name) {
  auto is = [&](StringRef expected, StringRef signature) {
    return name == expected && hasSignature(*call, signature);
  };
  Type *type = call->getType();
  if (name.starts_with("llvm.")) {
    Intrinsic::ID id = Intrinsic::lookupIntrinsicID(name);
    SmallVector<Type *> overloads;
    if (!id || !Intrinsic::getIntrinsicSignature(id, call->getFunctionType(),
                                                 overloads))
      return nullptr;
    return CreateIntrinsic(id, overloads, SmallVector<Value *>(call->args()));
  }
  if ((is("bitcast", "x") || is("bitcast", "x.")) &&
      CastInst::isBitCastable(x->getType(), type))
    return CreateBitCast(x, type);
  if (is("abs", "n"))
    return CreateBinaryIntrinsic(Intrinsic::abs, x, getFalse());
  if (is("usign", "n"))
    return sign(CreateIsNotNull(x), nullptr);
  if (is("and", "nS"))
    return CreateAnd(x, y);
  if (is("or", "nS"))
    return CreateOr(x, y);
  if (is("select", "nTT") && !SelectInst::areInvalidOperands(x, y, z))
    return CreateSelect(x, y, z);
  if (is("multiply", "xS"))
    return multiplyAdd(x, y, nullptr);
  if (is("rcp", "f"))
    return CreateFDiv(real(1), x);
  if (is("ldexp", "fS"))
    return CreateFMul(CreateUnaryIntrinsic(Intrinsic::exp2, y), x);
  if (is("fmod", "fS"))
    return CreateFRem(x, y);
  if (is("isfinite", "f"))
    return CreateFCmpOLT(CreateUnaryIntrinsic(Intrinsic::fabs, x),
                         ConstantFP::getInfinity(x->getType()));
  if (is("any.negative", "f"))
    return reduce(CreateFCmpOLT(x, real(0)),
                  [&](Value *a, Value *b) { return CreateOr(a, b); });
  if (is("double.word", "fc") && type->isIntOrIntVectorTy())
    return CreateExtractValue(
        createOperation(*this, "splitdouble", StructType::get(type, type), x),
        !cast<ConstantInt>(y)->isZero());
  return nullptr;
}

static Value *expand(CallInst *call, StringRef name, Intrinsic::ID id) {
  if (call->arg_empty())
    return nullptr;
  Formula formula(call);
  if (id == Intrinsic::matrix_multiply || id == Intrinsic::matrix_transpose)
    name = Intrinsic::getBaseName(id).split('.').second;
  if (!name.empty()) {
    for (auto method :
         {&Formula::expandFloatOperation, &Formula::expandIntegerOperation,
          &Formula::expandPreludeOperation, &Formula::expandMatrixOperation})
      if (Value *value = (formula.*method)(name))
        return value;
    return nullptr;
  }
  if (Value *value = formula.expandReduction(id))
    return value;
  return call->getArgOperand(0)->getType()->isFPOrFPVectorTy()
             ? formula.expandFloatIntrinsic(id)
             : formula.expandIntegerIntrinsic(id);
}

void expandFormulas(Module &module) {
  replaceLibraryCalls(module);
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
