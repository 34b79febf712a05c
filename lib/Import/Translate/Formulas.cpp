// The formulas of shader operations.

#include "Formula.h"

#include "Import/Prepare/Operations.h"

namespace mlir::hlslres::importer {

Formula::Formula(FunctionImporter &function, llvm::CallInst &call,
                 ValueRange operands, Type type)
    : MathBuilder(function.builder.getLoc(), function.builder, operands,
                  getFastMathFlags(call)),
      call(call), type(type) {
  for (auto [named, value] : llvm::zip(std::array{&x, &y, &z}, operands))
    *named = value;
}

Value Formula::reduce(Value vector, StringRef opName, Value start) {
  for (Value lane : split(vector))
    start = start ? make(OperationName(opName, getContext()), lane.getType(),
                         {start, lane})
                  : lane;
  return start;
}

namespace {

unsigned countLanes(Type type) { return std::max(getNumParts(type), 1U); }

/// Whether the result is an integer for each lane of x.
bool givesIntegers(const Formula &b) {
  return detail::isIntegers(b.type) &&
         countLanes(b.type) == countLanes(b.x.getType());
}

Value signOf(Formula &b) {
  if (!givesIntegers(b))
    return {};
  Value isAbove =
      detail::isFloats(b.x.getType())
          ? b.compare(Formula::Reals::OGT, b.x, b.real(0))
          : b.compare(Formula::Integers::sgt, b.x, b.integer(b.x, 0));
  return formulas::sign(b, b.type, isAbove, b.isNegative(b.x));
}

template <typename Min, typename Max>
Value clampWith(Formula &b) {
  return b.make<Min>(b.make<Max>(b.x, b.y), b.z);
}

Value filterWidth(Formula &b) {
  auto slope = [&](Axis axis) {
    return b.abs(DerivativeOp::create(b, axis, b.x, DerivativePrecisionAttr()));
  };
  Value across = slope(Axis::X);
  return b.add(across, slope(Axis::Y));
}

/// The lanes of one vector, then those of the other.
Value dotOfScalars(Formula &b) {
  unsigned lanes = b.call.arg_size() / 2;
  Value sum = b.mul(b.x, b[lanes]);
  for (unsigned lane = 1; lane < lanes; ++lane)
    sum = b.mad(b[lane], b[lanes + lane], sum);
  return sum;
}

Value addDotOfHalves(Formula &b) {
  if (!b.x.getType().isF32())
    return {};
  auto widen = [&](Value value) {
    return value.getType().isF16() ? b.convert<arith::ExtFOp>(b.type, value)
                                   : value;
  };
  Value sum = b.x;
  for (unsigned lane : {1, 2}) {
    Value left = widen(b[lane]);
    sum = b.mad(left, widen(b[lane + 2]), sum);
  }
  return sum;
}

Value unpackHalves(Formula &b) {
  Value low = F16ToF32Op::create(b, b.x);
  Value high =
      F16ToF32Op::create(b, b.make<arith::ShRUIOp>(b.x, b.integer(b.x, 16)));
  return b.join({low, high});
}

Value packHalves(Formula &b) {
  if (countLanes(b.x.getType()) != 2)
    return {};
  Formula::Lanes lanes = b.split(b.x);
  Value low = F32ToF16Op::create(b, lanes[0]);
  Value high = F32ToF16Op::create(b, lanes[1]);
  return b.either(low, b.make<arith::ShLIOp>(high, b.integer(high, 16)));
}

/// DXIL's intrinsics count from the highest bit.
template <bool IsSigned>
Value firstBitFromTop(Formula &b) {
  Value bit = FirstBitHighOp::create(b, b.x, IsSigned);
  Value top = b.integer(bit, getScalarBits(b.x.getType()) - 1);
  Value isNone = b.isNegative(bit);
  return b.select(isNone, bit, b.sub(top, bit));
}

Value multiplyMatrices(Formula &b, unsigned rows, unsigned left, unsigned right,
                       unsigned columns) {
  if (countLanes(b.x.getType()) != uint64_t(rows) * left ||
      countLanes(b.y.getType()) != uint64_t(right) * columns ||
      getElementTypeOrSelf(b.x) != getElementTypeOrSelf(b.y))
    return {};
  return formulas::multiply(b, {b.x, rows, left}, {b.y, right, columns});
}

Value transposeMatrix(Formula &b) {
  unsigned rows = b.getNumber(1), lanes = countLanes(b.x.getType());
  return rows && rows <= lanes
             ? formulas::transpose(b, {b.x, rows, lanes / rows})
             : Value();
}

Value determinantOf(Formula &b) {
  for (unsigned size : {1, 2, 3, 4})
    if (countLanes(b.x.getType()) == size * size)
      return formulas::determinant(b, {b.x, size, size});
  return {};
}

Value selectLanes(Formula &b) {
  bool fits = getScalarBits(b.x.getType()) == 1 &&
              (!isa<VectorType>(b.x.getType()) ||
               countLanes(b.x.getType()) == countLanes(b.type));
  return fits ? b.select(b.x, b.y, b.z) : Value();
}

struct NamedFormula {
  StringLiteral name;
  /// As for ir::hasSignature.
  StringLiteral signature;
  /// Returns null if the types do not fit.
  Value (*build)(Formula &);
};

using B = Formula &;
constexpr auto dotOf = [](B b) { return formulas::dot(b, b.x, b.y); };
constexpr auto madOf = [](B b) { return b.mad(b.x, b.y, b.z); };
constexpr auto productOf = [](B b) {
  return multiplyMatrices(b, b.getNumber(2), b.getNumber(3), b.getNumber(3),
                          b.getNumber(4));
};

// clang-format off
constexpr NamedFormula namedFormulas[] = {
  {"abs", "n", [](B b) { return b.make<math::AbsIOp>(b.x); }},
  {"all", "x", [](B b) { return b.reduce(b.isNonZero(b.x), "arith.andi"); }},
  {"and", "nS", [](B b) { return b.both(b.x, b.y); }},
  {"any", "x", [](B b) { return b.reduce(b.isNonZero(b.x), "arith.ori"); }},
  {"any.negative", "f",
   [](B b) { return b.reduce(b.isNegative(b.x), "arith.ori"); }},
  {"degrees", "f",
   [](B b) { return b.mul(b.x, b.real(180 / llvm::numbers::pi)); }},
  {"determinant", "f", determinantOf},
  {"distance", "fS",
   [](B b) { return b.makeAs<LengthOp>(b.type, b.sub(b.x, b.y)); }},
  {"dot2", "TTTT", dotOfScalars},
  {"dot2add", "FFFFF", addDotOfHalves},
  {"dot3", "TTTTTT", dotOfScalars},
  {"dot4", "TTTTTTTT", dotOfScalars},
  {"dot4add.i8packed", "iii",
   [](B b) -> Value { return PackedDotOp::create(b, b.y, b.z, b.x, true); }},
  {"dot4add.u8packed", "iii",
   [](B b) -> Value { return PackedDotOp::create(b, b.y, b.z, b.x, false); }},
  {"double.word", "fc", [](B b) -> Value {
     return SplitDoubleOp::create(b, b.x).getResult(b.getNumber(1) != 0); }},
  {"faceforward", "fSS",
   [](B b) { return formulas::faceForward(b, b.x, b.y, b.z); }},
  {"fdot", "fS", dotOf},
  {"firstbitshigh.from.top", "n", firstBitFromTop<true>},
  {"firstbituhigh.from.top", "n", firstBitFromTop<false>},
  {"fmod", "fS", [](B b) { return b.make<arith::RemFOp>(b.x, b.y); }},
  {"fwidth", "f", filterWidth},
  {"imad", "nSS", madOf},
  {"isfinite", "f", [](B b) {
     return b.compare(Formula::Reals::OLT, b.abs(b.x), b.real(INFINITY)); }},
  {"ldexp", "fS", [](B b) { return b.mul(b.make<math::Exp2Op>(b.y), b.x); }},
  {"llvm.matrix.multiply", "xxccc", productOf},
  {"llvm.matrix.transpose", "xcc", transposeMatrix},
  {"matrix.multiply", "xxccc", productOf},
  {"matrix.multiply", "xxcccc", [](B b) {
     return multiplyMatrices(b, b.getNumber(2), b.getNumber(3), b.getNumber(4),
                             b.getNumber(5)); }},
  {"matrix.transpose", "xc", transposeMatrix},
  {"matrix.transpose", "xcc", transposeMatrix},
  {"multiply", "xS", [](B b) { return b.mul(b.x, b.y); }},
  {"nclamp", "fSS", clampWith<arith::MinNumFOp, arith::MaxNumFOp>},
  {"or", "nS", [](B b) { return b.either(b.x, b.y); }},
  {"packhalf2x16", "f", packHalves},
  {"radians", "f",
   [](B b) { return b.mul(b.x, b.real(llvm::numbers::pi / 180)); }},
  {"rcp", "f", [](B b) { return b.div(b.real(1), b.x); }},
  {"sclamp", "nSS", clampWith<arith::MinSIOp, arith::MaxSIOp>},
  {"sdot", "nS", dotOf},
  {"select", "nTT", selectLanes},
  {"sign", "x", signOf},
  {"step", "fS", [](B b) { return formulas::step(b, b.x, b.y); }},
  {"uclamp", "nSS", clampWith<arith::MinUIOp, arith::MaxUIOp>},
  {"udot", "nS", dotOf},
  {"umad", "nSS", madOf},
  {"unpackhalf2x16", "i", unpackHalves},
  {"usign", "n", [](B b) {
     return givesIntegers(b) ? formulas::sign(b, b.type, b.isNonZero(b.x), {})
                             : Value(); }},
};
// clang-format on

} // namespace

std::optional<Values> translateFormula(FunctionImporter &function,
                                       llvm::CallInst &call, StringRef name,
                                       ArrayRef<Type> types) {
  if (types.empty() || call.arg_empty() ||
      !llvm::all_of(call.args(), [](llvm::Value *operand) {
        return operand->getType()->isIntOrIntVectorTy() ||
               operand->getType()->isFPOrFPVectorTy();
      }))
    return std::nullopt;
  auto operands = llvm::map_to_vector(
      call.args(), [&](llvm::Value *operand) { return function.get(operand); });
  Formula b(function, call, operands, types[0]);
  for (const NamedFormula &formula : namedFormulas)
    if (formula.name == name && ir::hasSignature(call, formula.signature))
      if (Value value = formula.build(b); value && value.getType() == b.type)
        return Values{value};
  Values results = expandIntrinsic(b, call.getIntrinsicID());
  return results.empty() ? std::nullopt : std::optional(results);
}

} // namespace mlir::hlslres::importer
