// The formulas of LLVM's own intrinsics, most of which only its optimiser
// makes.

#include "Formula.h"

namespace mlir::hlslres::importer {

namespace Intrinsic = llvm::Intrinsic;
using Integers = MathBuilder::Integers;

/// The result, and whether it has overflowed.
static Values addSigned(Formula &b, bool adds) {
  Value result = adds ? b.add(b.x, b.y) : b.sub(b.x, b.y);
  Value shrinks =
      b.compare(adds ? Integers::slt : Integers::sgt, b.y, b.integer(b.y, 0));
  return {result, b.make<arith::XOrIOp>(shrinks,
                                        b.compare(Integers::slt, result, b.x))};
}

static Value saturateSigned(Formula &b, bool adds) {
  unsigned bits = getScalarBits(b.type);
  Values sum = addSigned(b, adds);
  Value limit = b.make<arith::XOrIOp>(
      b.make<arith::ShRSIOp>(sum[0], b.integer(b.x, bits - 1)),
      b.constant(b.type, APInt::getSignedMinValue(bits)));
  return b.select(sum[1], limit, sum[0]);
}

/// Shifting by one first keeps the other count below the width.
static Value shiftPair(Formula &b, bool isLeft) {
  unsigned bits = getScalarBits(b.type);
  Value one = b.integer(b.x, 1);
  Value count = b.make<arith::RemUIOp>(b.z, b.integer(b.z, bits));
  Value rest = b.sub(b.integer(b.z, bits - 1), count);
  Value high =
      isLeft ? b.make<arith::ShLIOp>(b.x, count)
             : b.make<arith::ShLIOp>(b.make<arith::ShLIOp>(b.x, one), rest);
  return b.either(high, isLeft ? b.make<arith::ShRUIOp>(
                                     b.make<arith::ShRUIOp>(b.y, one), rest)
                               : b.make<arith::ShRUIOp>(b.y, count));
}

static Value swapBytes(Formula &b) {
  unsigned bits = getScalarBits(b.type);
  Value result = b.integer(b.x, 0);
  for (unsigned low = 0; low < bits; low += 8) {
    Value byte = b.both(b.make<arith::ShRUIOp>(b.x, b.integer(b.x, low)),
                        b.integer(b.x, 255));
    result = b.either(
        b.make<arith::ShLIOp>(byte, b.integer(b.x, bits - 8 - low)), result);
  }
  return result;
}

static Value findFirstSetLane(Formula &b) {
  Formula::Lanes lanes = b.split(b.x);
  auto number = [&](size_t value) {
    return b.constant(b.type,
                      APInt(64, value).zextOrTrunc(getScalarBits(b.type)));
  };
  Value first = number(lanes.size());
  for (size_t lane : llvm::reverse(llvm::seq(lanes.size())))
    first = b.select(b.isNonZero(lanes[lane]), number(lane), first);
  return first;
}

static Value testClass(Formula &b, llvm::FPClassTest classes) {
  const llvm::fltSemantics &format =
      cast<FloatType>(getElementTypeOrSelf(b.x)).getFloatSemantics();
  APInt infinity = APFloat::getInf(format).bitcastToAPInt();
  APInt quiet = APFloat::getQNaN(format).bitcastToAPInt();
  APInt normal = APFloat::getSmallestNormalized(format).bitcastToAPInt();
  APInt minus = APInt::getSignMask(infinity.getBitWidth()),
        zero = minus ^ minus;
  // Each class is one or two ranges of bit patterns.
  const std::tuple<llvm::FPClassTest, APInt, APInt> ranges[] = {
      {llvm::fcPosZero, zero, zero + 1},
      {llvm::fcPosSubnormal, zero + 1, normal},
      {llvm::fcPosNormal, normal, infinity},
      {llvm::fcPosInf, infinity, infinity + 1},
      {llvm::fcSNan, infinity + 1, quiet},
      {llvm::fcQNan, quiet, minus}};
  Value pattern =
      b.convert<arith::BitcastOp>(b.getIntegerType(minus.getBitWidth()), b.x);
  Value result = b.constant(b.type, APInt(1, 0));
  for (const auto &[positive, begin, end] : ranges) {
    for (const auto &[kind, offset] :
         {std::pair(positive, zero), {llvm::fneg(positive), minus}}) {
      if (!(classes & kind))
        continue;
      Value above =
          b.sub(pattern, b.constant(pattern.getType(), begin + offset));
      result = b.either(b.compare(Integers::ult, above,
                                  b.constant(pattern.getType(), end - begin)),
                        result);
    }
  }
  return result;
}

/// A GPU's pow is undefined for a negative base.
static Value raiseToInteger(Formula &b) {
  Value power = b.join(Formula::Lanes(std::max(getNumParts(b.type), 1U), b.y));
  Value base = b.abs(b.x);
  Value size =
      math::PowFOp::create(b, base, b.convert<arith::SIToFPOp>(b.type, power),
                           b.flags | arith::FastMathFlags::afn);
  Value isOdd = b.resize(b.getI1Type(), power);
  Value isNegative = b.both(isOdd, b.isNegative(b.x));
  return b.select(isNegative, b.neg(size), size);
}

static Value expandReduction(Formula &b, Intrinsic::ID id) {
  constexpr std::pair<Intrinsic::ID, StringLiteral> reductions[] = {
      {Intrinsic::vector_reduce_add, "arith.addi"},
      {Intrinsic::vector_reduce_and, "arith.andi"},
      {Intrinsic::vector_reduce_fadd, "arith.addf"},
      {Intrinsic::vector_reduce_fmax, "arith.maxnumf"},
      {Intrinsic::vector_reduce_fmaximum, "arith.maximumf"},
      {Intrinsic::vector_reduce_fmin, "arith.minnumf"},
      {Intrinsic::vector_reduce_fminimum, "arith.minimumf"},
      {Intrinsic::vector_reduce_fmul, "arith.mulf"},
      {Intrinsic::vector_reduce_mul, "arith.muli"},
      {Intrinsic::vector_reduce_or, "arith.ori"},
      {Intrinsic::vector_reduce_smax, "arith.maxsi"},
      {Intrinsic::vector_reduce_smin, "arith.minsi"},
      {Intrinsic::vector_reduce_umax, "arith.maxui"},
      {Intrinsic::vector_reduce_umin, "arith.minui"},
      {Intrinsic::vector_reduce_xor, "arith.xori"}};
  for (auto [reduction, opName] : reductions)
    if (reduction == id)
      return b.y ? b.reduce(b.y, opName, b.x) : b.reduce(b.x, opName);
  return {};
}

static Value expandToOneValue(Formula &b, Intrinsic::ID id) {
  Value x = b.x, y = b.y;
  switch (id) {
  case Intrinsic::sadd_sat:
  case Intrinsic::ssub_sat:
    return saturateSigned(b, id == Intrinsic::sadd_sat);
  case Intrinsic::uadd_sat:
    return b.add(b.make<arith::MinUIOp>(x, b.invert(y)), y);
  case Intrinsic::usub_sat:
    return b.sub(b.make<arith::MaxUIOp>(x, y), y);
  case Intrinsic::scmp:
  case Intrinsic::ucmp: {
    Integers above = id == Intrinsic::scmp ? Integers::sgt : Integers::ugt;
    Value isAbove = b.compare(above, x, y);
    return formulas::sign(b, b.type, isAbove, b.compare(above, y, x));
  }
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return shiftPair(b, id == Intrinsic::fshl);
  case Intrinsic::bswap:
    return swapBytes(b);
  case Intrinsic::ctlz:
    return b.make<math::CountLeadingZerosOp>(x);
  case Intrinsic::cttz:
    return b.make<math::CountTrailingZerosOp>(x);
  case Intrinsic::experimental_cttz_elts:
    return findFirstSetLane(b);
  case Intrinsic::atan2:
    return formulas::arcTangent2(b, x, y, /*isZeroAtOrigin=*/false);
  case Intrinsic::is_fpclass:
    return testClass(b, llvm::FPClassTest(b.getNumber(1)));
  case Intrinsic::exp10:
    return b.make<math::Exp2Op>(
        b.mul(x, b.real(llvm::numbers::ln10 / llvm::numbers::ln2)));
  case Intrinsic::ldexp:
    return b.mul(x,
                 b.make<math::Exp2Op>(b.convert<arith::SIToFPOp>(b.type, y)));
  case Intrinsic::powi:
    return raiseToInteger(b);
  case Intrinsic::copysign:
    return formulas::copySign(b, x, y);
  case Intrinsic::minimum:
    return b.make<arith::MinimumFOp>(x, y);
  case Intrinsic::maximum:
    return b.make<arith::MaximumFOp>(x, y);
  case Intrinsic::expect:
  case Intrinsic::canonicalize:
  case Intrinsic::arithmetic_fence:
    return x;
  default:
    return expandReduction(b, id);
  }
}

Values expandIntrinsic(Formula &b, Intrinsic::ID id) {
  switch (id) {
  case Intrinsic::uadd_with_overflow: {
    Value sum = b.add(b.x, b.y);
    return {sum, b.compare(Integers::ult, sum, b.x)};
  }
  case Intrinsic::usub_with_overflow:
    return {b.sub(b.x, b.y), b.compare(Integers::ult, b.x, b.y)};
  case Intrinsic::sadd_with_overflow:
  case Intrinsic::ssub_with_overflow:
    return addSigned(b, id == Intrinsic::sadd_with_overflow);
  case Intrinsic::umul_with_overflow: {
    Value divisor = b.make<arith::MaxUIOp>(b.x, b.integer(b.x, 1));
    Value largest = b.make<arith::DivUIOp>(b.integer(b.x, -1), divisor);
    return {b.mul(b.x, b.y), b.compare(Integers::ugt, b.y, largest)};
  }
  default:
    Value value = expandToOneValue(b, id);
    return value ? Values{value} : Values();
  }
}

} // namespace mlir::hlslres::importer
