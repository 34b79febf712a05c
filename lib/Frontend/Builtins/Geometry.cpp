// The intrinsics on whole vectors and matrices.

#include "Invocation.h"
#include "Utils/Math/Formulas.h"

namespace mlir::hlslres::frontend {
namespace {

using C = Invocation &;

Value measureLength(C c, Value vector) {
  return c.b.makeAs<LengthOp>(getElementTypeOrSelf(vector), vector);
}

/// The product with a vector. If `weighsParts`, its lanes are the weights of
/// the matrix's parts; otherwise each part gives one lane of the result.
Value multiplyParts(ValueBuilder &b, ArrayRef<Value> parts, Value vector,
                    bool weighsParts) {
  MathBuilder::Lanes lanes;
  Value sum;
  for (auto [index, part] : llvm::enumerate(parts)) {
    if (!weighsParts) {
      lanes.push_back(formulas::dot(b, vector, part));
      continue;
    }
    Value weight = b.spread(b.getLane(vector, index),
                            std::max(getNumParts(part.getType()), 1U));
    sum = b.mad(part, weight, sum);
  }
  return weighsParts ? sum : b.join(lanes);
}

Value multiplyMatrices(C c) {
  ValueBuilder &b = c.b;
  RValue left = c.getWhole(0), right = c.getWhole(1), result{c.expr.type};
  bool isLeftMatrix = left.type->is(SourceType::Matrix);
  bool isRightMatrix = right.type->is(SourceType::Matrix);
  if (left.type->is(SourceType::Number) || right.type->is(SourceType::Number)) {
    left = b.convertValue(left, result.type);
    return c.setResult(Place::of(b.apply(Operator::Multiply, result.type, left,
                                         b.convertValue(right, result.type))));
  }
  if (!isLeftMatrix && !isRightMatrix)
    return formulas::dot(b, c.x, c.y);
  result.isByColumns =
      isLeftMatrix && isRightMatrix && left.isByColumns && right.isByColumns;
  if (result.isByColumns || !isRightMatrix) {
    for (Value column : right.parts)
      result.parts.push_back(
          multiplyParts(b, left.parts, column, left.isByColumns));
  } else {
    for (Value row : b.orient(left, /*byColumns=*/false).parts)
      result.parts.push_back(
          multiplyParts(b, right.parts, row, !right.isByColumns));
  }
  return c.setResult(Place::of(result));
}

Value addDotOfHalfVectors(C c) {
  Value sum = c.z;
  for (unsigned lane : {0, 1}) {
    Value left =
        c.b.convertLanes(c.b.getLane(c.x, lane), Scalar::Half, Scalar::Float);
    Value right =
        c.b.convertLanes(c.b.getLane(c.y, lane), Scalar::Half, Scalar::Float);
    sum = c.b.mad(left, right, sum);
  }
  return sum;
}

Value makeDistanceVector(C c) {
  ValueBuilder &b = c.b;
  MathBuilder::Lanes x = b.split(c.x), y = b.split(c.y);
  Value unit = isFloat(c.scalar) ? b.real(x[0], 1) : b.integer(x[0], 1);
  return b.join({unit, b.mul(x[1], y[1]), x[2], y[3]});
}

constexpr Traits ofMatrices = Traits::Whole | Traits::MatrixRule;

// clang-format off
constexpr Builtin geometryBuiltins[] = {
  {"cross", "T3 (T3 x, T3 y)", Scalars::Floats, [](C c) { return c.b.make<CrossOp>(c.x, c.y); }},
  {"distance", "T (TN x, TN y)", Scalars::Floats,
   [](C c) { return measureLength(c, c.b.sub(c.x, c.y)); }},
  {"dot", "T (TN x, TN y)", Scalars::Numbers, [](C c) { return formulas::dot(c.b, c.x, c.y); }},
  {"dot2add", "float (half2 x, half2 y, float sum)", Scalars::Any, addDotOfHalfVectors},
  {"dst", "T4 (T4 x, T4 y)", Scalars::Numbers, makeDistanceVector},
  {"faceforward", "TN (TN normal, TN incident, TN side)", Scalars::Floats,
   [](C c) { return formulas::faceForward(c.b, c.x, c.y, c.z); }},
  {"length", "T (TN x)", Scalars::Floats, [](C c) { return measureLength(c, c.x); }},
  {"normalize", "TN (TN x)", Scalars::Floats, [](C c) { return c.unary<NormalizeOp>(); }},
  {"reflect", "TN (TN incident, TN normal)", Scalars::Floats,
   [](C c) { return c.b.make<ReflectOp>(c.x, c.y); }},
  {"refract", "TN (TN incident, TN normal, T eta)", Scalars::Floats,
   [](C c) { return c.b.make<RefractOp>(c.x, c.y, c.z); }},
  {"determinant", "T (T* matrix)", Scalars::Floats, [](C c) {
     unsigned size = c.getWhole(0).type->rows;
     return formulas::determinant(c.b, {c.b.join(c.b.getScalars(c.getWhole(0))), size, size});
   }, ofMatrices},
  {"mul", "T* (T* left, T* right)", Scalars::Numbers, multiplyMatrices, ofMatrices},
  {"transpose", "T* (T* matrix)", Scalars::Any, [](C c) {
     const RValue &matrix = c.getWhole(0);
     return c.setResult(Place::of({c.expr.type, matrix.parts, !matrix.isByColumns}));
   }, ofMatrices},
};
// clang-format on

} // namespace

BuiltinFamily getGeometryBuiltins() {
  return {"Vectors and matrices", geometryBuiltins};
}

} // namespace mlir::hlslres::frontend
