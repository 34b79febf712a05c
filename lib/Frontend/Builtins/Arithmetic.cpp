// The intrinsics that work on each number by itself.

#include "Invocation.h"
#include "Utils/Math/Formulas.h"
#include "Utils/Simplify/OpFacts.h"

namespace mlir::hlslres::frontend {
namespace {

using C = Invocation &;

template <typename OpT>
Value lowerUnary(C c) {
  return c.unary<OpT>();
}

Value lowerMin(C c, Value x, Value y) {
  return c.binary<arith::MinNumFOp, arith::MinSIOp, arith::MinUIOp>(x, y);
}

Value lowerMax(C c, Value x, Value y) {
  return c.binary<arith::MaxNumFOp, arith::MaxSIOp, arith::MaxUIOp>(x, y);
}

Value lowerAbs(C c) {
  return isFloat(c.scalar)    ? c.b.abs(c.x)
         : isSigned(c.scalar) ? c.unary<math::AbsIOp>()
                              : c.x;
}

Value lowerSign(C c) {
  ValueBuilder &b = c.b;
  if (isUnsigned(c.scalar))
    return formulas::sign(b, b.getI32Type(), b.isNonZero(c.x), {});
  Value zero = isFloat(c.scalar) ? b.real(c.x, 0) : b.integer(c.x, 0);
  Value isAbove = b.applyToLanes(Operator::Greater, c.scalar, c.x, zero);
  return formulas::sign(b, b.getI32Type(), isAbove, b.isNegative(c.x));
}

/// `afn` on a power chooses HLSL's meaning, also where it is `precise`.
Value raise(C c, Value base, Value exponent) {
  llvm::SaveAndRestore flags(c.b.flags, c.b.flags | arith::FastMathFlags::afn);
  return c.b.make<math::PowFOp>(base, exponent);
}

/// A product, unlike a power, allows a negative base.
Value lowerPow(C c) {
  constexpr double mostExponent = 1024;
  auto known = getUniformConstant<FloatAttr>(c.y);
  double exponent = known ? known.getValueAsDouble() : 0;
  if (!c.lowering.rules.multipliesForPowers || exponent == 0 ||
      exponent != std::trunc(exponent) || std::abs(exponent) > mostExponent)
    return raise(c, c.x, c.y);
  Value product, square = c.x;
  for (auto bits = unsigned(std::abs(exponent)); bits; bits >>= 1) {
    if (bits & 1)
      product = product ? c.b.mul(product, square) : square;
    square = c.b.mul(square, square);
  }
  return exponent < 0 ? c.b.div(c.b.real(product, 1), product) : product;
}

Value lowerFrexp(C c) {
  ValueBuilder &b = c.b;
  Value bits = b.convert<arith::BitcastOp>(b.getI32Type(), c.x);
  Value isSet = b.isNonZero(c.x), zero = b.real(c.x, 0);
  Value biased = b.make<arith::ShRUIOp>(bits, b.integer(bits, 23));
  biased = b.both(biased, b.integer(bits, 255));
  Value exponent = b.convertLanes(b.sub(biased, b.integer(bits, 126)),
                                  Scalar::Int, Scalar::Float);
  c.give("exponent", b.select(isSet, exponent, zero));
  // As in DXC, the fraction has no sign.
  Value fraction = b.both(bits, b.integer(bits, 0x007FFFFF));
  fraction = b.either(fraction, b.integer(bits, 0x3F000000));
  return b.select(isSet, b.convert<arith::BitcastOp>(b.getF32Type(), fraction),
                  zero);
}

Value lowerLit(C c) {
  ValueBuilder &b = c.b;
  Value zero = b.real(c.x, 0), one = b.real(c.x, 1), isAway = b.isNegative(c.x);
  Value diffuse = b.select(isAway, zero, c.x);
  Value isDull = b.either(isAway, b.isNegative(c.y));
  return b.join(
      {one, diffuse, b.select(isDull, zero, raise(c, c.y, c.z)), one});
}

Value lowerIsNormal(C c) {
  ValueBuilder &b = c.b;
  unsigned width = getBits(c.scalar);
  int64_t mask = width == 16 ? 0x7C00 : 0x7F800000;
  Value bits = b.convert<arith::BitcastOp>(b.getIntegerType(width), c.x);
  Value exponent = b.both(bits, b.integer(bits, mask));
  Value isFinite =
      b.compare(MathBuilder::Integers::ne, exponent, b.integer(bits, mask));
  return b.both(isFinite, b.isNonZero(exponent));
}

constexpr StringLiteral one = "T* (T* x)", two = "T* (T* x, T* y)",
                        test = "bool* (T* x)";
constexpr Scalars floats = Scalars::Floats, numbers = Scalars::Numbers;

// clang-format off
constexpr Builtin arithmeticBuiltins[] = {
  {"abs", one, numbers, lowerAbs},
  {"acos", one, floats, lowerUnary<math::AcosOp>},
  {"asin", one, floats, lowerUnary<math::AsinOp>},
  {"atan", one, floats, lowerUnary<math::AtanOp>},
  {"atan2", "T* (T* y, T* x)", floats, [](C c) { return formulas::arcTangent2(c.b, c.x, c.y, /*isZeroAtOrigin=*/false); }},
  {"ceil", one, floats, lowerUnary<math::CeilOp>},
  {"clamp", "T* (T* x, T* low, T* high)", numbers,
   [](C c) { return lowerMin(c, lowerMax(c, c.x, c.y), c.z); }},
  {"cos", one, floats, lowerUnary<math::CosOp>},
  {"cosh", one, floats, lowerUnary<math::CoshOp>},
  {"degrees", one, floats,
   [](C c) { return c.b.mul(c.x, c.b.real(c.x, 180 / llvm::numbers::pi)); }},
  {"exp", one, floats, lowerUnary<math::ExpOp>},
  {"exp2", one, floats, lowerUnary<math::Exp2Op>},
  {"floor", one, floats, lowerUnary<math::FloorOp>},
  {"fma", "T* (T* a, T* b, T* c)", Scalars::AllFloats,
   [](C c) { return c.b.make<math::FmaOp>(c.x, c.y, c.z); }},
  {"fmod", two, floats, [](C c) { return c.b.make<arith::RemFOp>(c.x, c.y); }},
  {"frac", one, floats, lowerUnary<FracOp>},
  {"frexp", "float* (float* x, out float* exponent)", floats, lowerFrexp},
  {"isfinite", test, floats, [](C c) {
     Value size = c.b.abs(c.x);
     return c.b.compare(MathBuilder::Reals::OLT, size, c.b.real(c.x, INFINITY)); }},
  {"isinf", test, floats, [](C c) { return c.b.convert<math::IsInfOp>(c.b.getI1Type(), c.x); }},
  {"isnan", test, floats, [](C c) { return c.b.convert<math::IsNaNOp>(c.b.getI1Type(), c.x); }},
  {"isnormal", test, floats, lowerIsNormal},
  {"ldexp", "T* (T* x, T* exponent)", floats,
   [](C c) { return c.b.mul(c.b.make<math::Exp2Op>(c.y), c.x); }},
  {"lerp", "T* (T* x, T* y, T* s)", floats, [](C c) { return c.b.make<LerpOp>(c.x, c.y, c.z); }},
  {"lit", "T4 (T toLight, T toHalf, T power)", floats, lowerLit},
  {"log", one, floats, lowerUnary<math::LogOp>},
  {"log10", one, floats, lowerUnary<math::Log10Op>},
  {"log2", one, floats, lowerUnary<math::Log2Op>},
  {"mad", "T* (T* a, T* b, T* c)", numbers, [](C c) { return c.b.mad(c.x, c.y, c.z); }},
  {"max", two, numbers, [](C c) { return lowerMax(c, c.x, c.y); }},
  {"min", two, numbers, [](C c) { return lowerMin(c, c.x, c.y); }},
  {"modf", "T* (T* x, out T* whole)", floats, [](C c) {
     Value whole = c.unary<math::TruncOp>();
     c.give("whole", whole);
     return c.b.sub(c.x, whole); }},
  {"pow", two, floats, lowerPow},
  {"radians", one, floats,
   [](C c) { return c.b.mul(c.x, c.b.real(c.x, llvm::numbers::pi / 180)); }},
  {"rcp", one, Scalars::AllFloats, [](C c) { return c.b.div(c.b.real(c.x, 1), c.x); }},
  {"round", one, floats, lowerUnary<math::RoundEvenOp>},
  {"rsqrt", one, floats, lowerUnary<math::RsqrtOp>},
  {"saturate", one, Scalars::AllFloats, lowerUnary<SaturateOp>},
  {"sign", "int* (T* x)", numbers, lowerSign},
  {"sin", one, floats, lowerUnary<math::SinOp>},
  {"sincos", "void (T* x, out T* sine, out T* cosine)", floats, [](C c) {
     c.give("sine", c.unary<math::SinOp>());
     c.give("cosine", c.unary<math::CosOp>());
     return Value(); }},
  {"sinh", one, floats, lowerUnary<math::SinhOp>},
  {"smoothstep", "T* (T* low, T* high, T* x)", floats,
   [](C c) { return c.b.make<SmoothstepOp>(c.x, c.y, c.z); }},
  {"sqrt", one, floats, lowerUnary<math::SqrtOp>},
  {"step", "T* (T* edge, T* x)", floats, [](C c) { return formulas::step(c.b, c.x, c.y); }},
  {"tan", one, floats, lowerUnary<math::TanOp>},
  {"tanh", one, floats, lowerUnary<math::TanhOp>},
  {"trunc", one, floats, lowerUnary<math::TruncOp>},
};
// clang-format on

} // namespace

BuiltinFamily getArithmeticBuiltins() {
  return {"Arithmetic", arithmeticBuiltins};
}

} // namespace mlir::hlslres::frontend
