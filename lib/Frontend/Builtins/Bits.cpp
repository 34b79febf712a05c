// The intrinsics on bools and bits, and those that reinterpret or pack.

#include "Invocation.h"
#include "Utils/Math/Formulas.h"

namespace mlir::hlslres::frontend {
namespace {

using C = Invocation &;

template <Operator Op>
Value reduceBools(C c) {
  Value all;
  for (Value part : c.getWhole(0).parts)
    for (Value lane : c.b.split(c.b.isNonZero(part)))
      all = all ? c.b.applyToLanes(Op, Scalar::Bool, all, lane) : lane;
  return all;
}

Value reinterpret(C c) {
  Type type = c.b.getLanesType(c.expr.type->scalar);
  return getElementTypeOrSelf(c.x) == type
             ? c.x
             : c.b.convert<arith::BitcastOp>(type, c.x);
}

Value addPairsOfWords(C c) {
  ValueBuilder &b = c.b;
  MathBuilder::Lanes sums = b.split(b.add(c.x, c.y));
  if (sums.size() % 2 != 0)
    return c.refuse("'AddUint64' takes a 'uint2' or a 'uint4'");
  for (unsigned low = 0; low < sums.size(); low += 2) {
    Value carry =
        b.compare(MathBuilder::Integers::ult, sums[low], b.getLane(c.x, low));
    sums[low + 1] = b.add(sums[low + 1], b.resize(b.getI32Type(), carry));
  }
  return b.join(sums);
}

Value getByte(ValueBuilder &b, Value word, unsigned index,
              bool hasSign = false) {
  Value top = b.make<arith::ShLIOp>(word, b.word(24 - 8 * index));
  return b.applyToLanes(Operator::ShiftRight,
                        hasSign ? Scalar::Int : Scalar::UInt, top, b.word(24));
}

Value sumMaskedDifferences(C c) {
  ValueBuilder &b = c.b;
  MathBuilder::Lanes source = b.split(c.y), sums = b.split(c.z);
  for (auto [start, sum] : llvm::enumerate(sums)) {
    Value window = source[0];
    if (start != 0)
      window =
          b.either(b.make<arith::ShRUIOp>(source[0], b.word(8 * start)),
                   b.make<arith::ShLIOp>(source[1], b.word(32 - 8 * start)));
    sum = MaskedDifferencesOp::create(b, c.x, window, sum);
  }
  return b.join(sums);
}

Value unpackBytes(C c) {
  MathBuilder::Lanes lanes;
  for (unsigned index : llvm::seq(4))
    lanes.push_back(getByte(c.b, c.x, index, isSigned(c.expr.type->scalar)));
  return c.b.resize(c.getResultType(), c.b.join(lanes));
}

template <int Least = 0, int Most = 0>
Value packBytes(C c) {
  ValueBuilder &b = c.b;
  Value lanes = b.resize(b.getI32Type(), c.x, isSigned(c.scalar)), word;
  if (Least != Most) {
    lanes = b.make<arith::MaxSIOp>(lanes, b.integer(lanes, Least));
    lanes = b.make<arith::MinSIOp>(lanes, b.integer(lanes, Most));
  }
  for (auto [index, lane] :
       llvm::enumerate(b.split(b.both(lanes, b.integer(lanes, 255))))) {
    Value placed = b.make<arith::ShLIOp>(lane, b.word(8 * index));
    word = word ? b.either(word, placed) : placed;
  }
  return word;
}

Value convertColor(C c) {
  // A little more than 255, so that 1 gives 255 however it is rounded.
  constexpr double scale = 255.001953;
  Value turned = c.b.shuffle(c.x, {2, 1, 0, 3});
  return c.b.convertLanes(c.b.mul(turned, c.b.real(turned, scale)),
                          Scalar::Float, Scalar::Int);
}

constexpr Scalars anyScalar = Scalars::Any, integers = Scalars::Integers;
constexpr Traits plain = Traits::None;

// clang-format off
constexpr Builtin bitBuiltins[] = {
  {"all", "bool (T* x)", anyScalar, reduceBools<Operator::And>, Traits::Whole},
  {"any", "bool (T* x)", anyScalar, reduceBools<Operator::Or>, Traits::Whole},
  {"and", "bool* (bool* x, bool* y)", anyScalar, [](C c) { return c.b.both(c.x, c.y); }},
  {"or", "bool* (bool* x, bool* y)", anyScalar, [](C c) { return c.b.either(c.x, c.y); }},
  {"select", "T* (bool* condition, T* ifTrue, T* ifFalse)", anyScalar,
   [](C c) { return c.b.select(c.x, c.y, c.z); }},
  {"countbits", "uint* (T* x)", integers,
   [](C c) { return c.b.resize(c.b.getI32Type(), c.unary<math::CtPopOp>()); }},
  {"firstbithigh", "uint* (T* x)", integers,
   [](C c) -> Value { return FirstBitHighOp::create(c.b, c.x, isSigned(c.scalar)); }},
  {"firstbitlow", "uint* (T* x)", integers,
   [](C c) -> Value { return FirstBitLowOp::create(c.b, c.x); }},
  {"reversebits", "T* (T* x)", integers, [](C c) { return c.unary<ReverseBitsOp>(); }, Traits::ExactWidth},
  {"AddUint64", "uintN (uintN x, uintN y)", anyScalar, addPairsOfWords},
  {"msad4", "uint4 (uint reference, uint2 source, uint4 sums)", anyScalar, sumMaskedDifferences},
  {"asfloat", "float* (T* x)", Scalars::Bits32, reinterpret},
  {"asint", "int* (T* x)", Scalars::Bits32, reinterpret},
  {"asuint", "uint* (T* x)", Scalars::Bits32, reinterpret},
  {"asuint", "void (double* x, out uint* low, out uint* high)", anyScalar, [](C c) {
     auto words = SplitDoubleOp::create(c.b, c.x);
     c.give("low", words.getLow());
     c.give("high", words.getHigh());
     return Value(); }},
  {"asdouble", "double* (uint* low, uint* high)", anyScalar,
   [](C c) -> Value { return MakeDoubleOp::create(c.b, c.x, c.y); }},
  {"asfloat16", "float16_t* (T* x)", Scalars::Bits16, reinterpret, plain, 2},
  {"asint16", "int16_t* (T* x)", Scalars::Bits16, reinterpret, plain, 2},
  {"asuint16", "uint16_t* (T* x)", Scalars::Bits16, reinterpret, plain, 2},
  {"f16tof32", "float* (uint* x)", anyScalar,
   [](C c) -> Value { return F16ToF32Op::create(c.b, c.x); }},
  {"f32tof16", "uint* (float* x)", anyScalar,
   [](C c) -> Value { return F32ToF16Op::create(c.b, c.x); }},
  {"D3DCOLORtoUBYTE4", "int4 (float4 color)", anyScalar, convertColor},
  {"dot4add_i8packed", "int (uint x, uint y, int sum)", anyScalar,
   [](C c) -> Value { return PackedDotOp::create(c.b, c.x, c.y, c.z, /*is_signed=*/true); }},
  {"dot4add_u8packed", "uint (uint x, uint y, uint sum)", anyScalar,
   [](C c) -> Value { return PackedDotOp::create(c.b, c.x, c.y, c.z, /*is_signed=*/false); }},
  {"pack_s8", "int8_t4_packed (T4 x)", integers, packBytes},
  {"pack_u8", "uint8_t4_packed (T4 x)", integers, packBytes},
  {"pack_clamp_s8", "int8_t4_packed (T4 x)", integers, packBytes<-128, 127>},
  {"pack_clamp_u8", "uint8_t4_packed (T4 x)", integers, packBytes<0, 255>},
  {"unpack_s8s16", "int16_t4 (uint x)", anyScalar, unpackBytes, plain, 2},
  {"unpack_u8u16", "uint16_t4 (uint x)", anyScalar, unpackBytes, plain, 2},
  {"unpack_s8s32", "int4 (uint x)", anyScalar, unpackBytes},
  {"unpack_u8u32", "uint4 (uint x)", anyScalar, unpackBytes},
};
// clang-format on

} // namespace

BuiltinFamily getBitBuiltins() {
  return {"Logic, bits and packing", bitBuiltins};
}

} // namespace mlir::hlslres::frontend
