// HLSL's functions in terms of simpler ones.

#include "Formulas.h"

#include "llvm/ADT/TypeSwitch.h"

namespace mlir::hlslres::formulas {

using Lanes = MathBuilder::Lanes;
using Reals = MathBuilder::Reals;

Value dot(MathBuilder &b, Value x, Value y) {
  Type scalar = getElementTypeOrSelf(x);
  if (uint32_t lanes = getNumParts(x.getType());
      isa<FloatType>(scalar) && lanes >= 2 && lanes <= 4)
    return b.makeAs<DotOp>(scalar, {x, y});
  Lanes left = b.split(x), right = b.split(y);
  Value sum;
  for (auto [first, second] : llvm::zip_equal(left, right))
    sum = b.mad(first, second, sum);
  return sum;
}

Value sign(MathBuilder &b, Type scalar, Value isAbove, Value isBelow) {
  Value above = b.resize(scalar, isAbove);
  return isBelow ? b.sub(above, b.resize(scalar, isBelow)) : above;
}

Value step(MathBuilder &b, Value edge, Value x) {
  return b.select(b.compare(Reals::OLT, x, edge), b.real(x, 0), b.real(x, 1));
}

Value faceForward(MathBuilder &b, Value normal, Value incident, Value side) {
  Value isBehind = b.isNegative(dot(b, incident, side));
  return b.select(isBehind, normal, b.neg(normal));
}

Value arcTangent2(MathBuilder &b, Value y, Value x, bool isZeroAtOrigin) {
  using llvm::numbers::pi;
  Value zero = b.real(x, 0), isBelow = b.isNegative(y);
  Value angle = b.make<math::AtanOp>(b.div(y, x));
  Value turn = b.select(isBelow, b.real(x, -pi), b.real(x, pi));
  Value isLeft = b.isNegative(x);
  angle = b.select(isLeft, b.add(angle, turn), angle);
  // On the y axis the quotient is infinite, or at the origin not a number.
  Value upright = b.real(x, pi / 2);
  if (isZeroAtOrigin)
    upright = b.select(b.compare(Reals::OEQ, y, zero), zero, upright);
  upright = b.select(isBelow, b.real(x, -pi / 2), upright);
  return b.select(b.compare(Reals::OEQ, x, zero), upright, angle);
}

static Value copySignBit(MathBuilder &b, Value size, Value sign) {
  int64_t bit = int64_t(1) << (getScalarBits(size.getType()) - 1);
  Value rest = b.both(size, b.integer(size, bit - 1));
  return b.either(rest, b.both(sign, b.integer(sign, bit)));
}

Value copySign(MathBuilder &b, Value size, Value sign) {
  Type type = size.getType();
  if (getScalarBits(type) == 64) {
    auto words = SplitDoubleOp::create(b, size);
    Value high = copySignBit(b, words.getHigh(),
                             SplitDoubleOp::create(b, sign).getHigh());
    return b.makeAs<MakeDoubleOp>(type, {words.getLow(), high});
  }
  Type bits = b.getIntegerType(getScalarBits(type));
  Value sizeBits = b.convert<arith::BitcastOp>(bits, size);
  Value signBits = b.convert<arith::BitcastOp>(bits, sign);
  return b.convert<arith::BitcastOp>(type, copySignBit(b, sizeBits, signBits));
}

Value packedDot(MathBuilder &b, Value x, Value y, Value sum, bool isSigned) {
  auto getByte = [&](Value word, unsigned index) {
    if (!isSigned)
      return b.both(b.make<arith::ShRUIOp>(word, b.integer(word, 8 * index)),
                    b.integer(word, 255));
    return b.make<arith::ShRSIOp>(
        b.make<arith::ShLIOp>(word, b.integer(word, 24 - 8 * index)),
        b.integer(word, 24));
  };
  for (unsigned index : llvm::seq(4)) {
    Value left = getByte(x, index);
    sum = b.mad(left, getByte(y, index), sum);
  }
  return sum;
}

static Value slice(MathBuilder &b, Value lanes, int64_t first, int64_t count) {
  return b.shuffle(lanes, llvm::to_vector(llvm::seq(first, first + count)));
}

Value multiply(MathBuilder &b, Matrix left, Matrix right) {
  unsigned inner = std::min(left.columns, right.rows);
  Lanes lanes;
  for (unsigned column : llvm::seq(right.columns)) {
    unsigned first = column * right.rows;
    if (left.rows == 1) {
      Value row = slice(b, left.lanes, 0, inner);
      lanes.push_back(dot(b, row, slice(b, right.lanes, first, inner)));
      continue;
    }
    Value sum;
    for (unsigned k : llvm::seq(inner)) {
      Value factor =
          b.shuffle(right.lanes, SmallVector<int64_t>(left.rows, first + k));
      sum = b.mad(slice(b, left.lanes, k * left.rows, left.rows), factor, sum);
    }
    if (right.columns == 1)
      return sum;
    llvm::append_range(lanes, b.split(sum));
  }
  return b.join(lanes);
}

Value transpose(MathBuilder &b, Matrix matrix) {
  SmallVector<int64_t> lanes;
  for (unsigned row : llvm::seq(matrix.rows))
    for (unsigned column : llvm::seq(matrix.columns))
      lanes.push_back(column * matrix.rows + row);
  return b.shuffle(matrix.lanes, lanes);
}

/// The determinant of these rows and of as many of the last columns.
static Value getMinor(MathBuilder &b, const Lanes &lanes,
                      ArrayRef<unsigned> rows, unsigned size) {
  Value sum;
  for (auto [position, row] : llvm::enumerate(rows)) {
    Value term = lanes[(size - rows.size()) * size + row];
    SmallVector<unsigned> others(rows);
    others.erase(others.begin() + position);
    if (!others.empty())
      term = b.mul(term, getMinor(b, lanes, others, size));
    sum = !sum ? term : position % 2 ? b.sub(sum, term) : b.add(sum, term);
  }
  return sum;
}

Value determinant(MathBuilder &b, Matrix matrix) {
  return getMinor(b, b.split(matrix.lanes),
                  llvm::to_vector(llvm::seq(matrix.rows)), matrix.rows);
}

bool isConstant(Value value) {
  auto isKnown = [](Value lane) { return matchPattern(lane, m_Constant()); };
  auto lanes = value.getDefiningOp<vector::FromElementsOp>();
  return lanes ? llvm::all_of(lanes.getElements(), isKnown) : isKnown(value);
}

namespace {

/// The functions that work across a vector's lanes.
struct Geometry {
  /// No target has a dot product of doubles, and a sum of constants folds.
  bool callsDot(Value x, Value y) const {
    return keepsDot && isa<VectorType>(x.getType()) &&
           getScalarBits(x.getType()) < 64 && !(isConstant(x) && isConstant(y));
  }

  Value dot(Value x, Value y) {
    if (callsDot(x, y))
      return formulas::dot(b, x, y);
    Lanes left = b.split(x), right = b.split(y);
    Value sum = b.mul(left[0], right[0]);
    for (size_t lane = 1; lane < left.size(); ++lane)
      sum = b.add(sum, b.mul(left[lane], right[lane]));
    return sum;
  }

  Lanes scale(Value vector, Value factor) {
    Lanes lanes = b.split(vector);
    for (Value &lane : lanes)
      lane = b.mul(lane, factor);
    return lanes;
  }

  /// `first - factor * second`, lane by lane.
  Lanes subtractScaled(const Lanes &first, Value factor, Value second) {
    Lanes lanes = b.split(second);
    for (auto [lane, minuend] : llvm::zip_equal(lanes, first))
      lane = b.sub(minuend, b.mul(factor, lane));
    return lanes;
  }

  Value length() {
    return isa<VectorType>(b[0].getType())
               ? b.make<math::SqrtOp>(dot(b[0], b[0]))
               : b.abs(b[0]);
  }

  Value normalize() {
    // Unlike math.rsqrt, a square root of a constant folds.
    Value square = dot(b[0], b[0]);
    Value inverse = callsDot(b[0], b[0]) ? b.make<math::RsqrtOp>(square)
                                         : b.div(b.real(square, 1),
                                                 b.make<math::SqrtOp>(square));
    return b.join(scale(b[0], inverse));
  }

  Value reflect() {
    Value cosine = dot(b[0], b[1]);
    Value twice = b.mul(cosine, b.real(cosine, 2));
    return b.join(subtractScaled(b.split(b[0]), twice, b[1]));
  }

  Value refract() {
    Value eta = b[2], one = b.real(eta, 1), cosine = dot(b[0], b[1]);
    Value sine2 = b.sub(one, b.mul(cosine, cosine));
    Value k = b.sub(one, b.mul(b.mul(eta, eta), sine2));
    Value root = b.make<math::SqrtOp>(k);
    Value factor = b.add(b.mul(eta, cosine), root);
    Lanes lanes = subtractScaled(scale(b[0], eta), factor, b[1]);
    Value passes = b.compare(Reals::OGE, k, b.real(k, 0));
    for (Value &lane : lanes)
      lane = b.select(passes, lane, b.real(k, 0));
    return b.join(lanes);
  }

  Value cross() {
    Lanes x = b.split(b[0]), y = b.split(b[1]), lanes;
    for (unsigned lane : llvm::seq(3)) {
      unsigned next = (lane + 1) % 3, last = (lane + 2) % 3;
      Value forward = b.mul(x[next], y[last]);
      lanes.push_back(b.sub(forward, b.mul(x[last], y[next])));
    }
    return b.join(lanes);
  }

  MathBuilder &b;
  bool keepsDot;
};

} // namespace

static Value smoothstep(MathBuilder &b) {
  Value above = b.sub(b[2], b[0]), width = b.sub(b[1], b[0]);
  Value t = b.make<SaturateOp>(b.div(above, width));
  Value slope = b.sub(b.real(3), b.mul(t, b.real(2)));
  return b.mul(b.mul(t, t), slope);
}

Value spellOut(MathBuilder &b, CompoundMathOpInterface op, bool keepsDot) {
  Geometry geometry{b, keepsDot};
  return llvm::TypeSwitch<Operation *, Value>(op)
      .Case([&](MadOp) { return b.add(b.mul(b[0], b[1]), b[2]); })
      .Case([&](LerpOp) { return b.add(b[0], b.mul(b[2], b.sub(b[1], b[0]))); })
      .Case([&](SmoothstepOp) { return smoothstep(b); })
      .Case([&](DotOp) {
        return geometry.callsDot(b[0], b[1]) ? Value()
                                             : geometry.dot(b[0], b[1]);
      })
      .Case([&](LengthOp) { return geometry.length(); })
      .Case([&](NormalizeOp) { return geometry.normalize(); })
      .Case([&](ReflectOp) { return geometry.reflect(); })
      .Case([&](RefractOp) { return geometry.refract(); })
      .Case([&](CrossOp) { return geometry.cross(); })
      .Default(Value());
}

} // namespace mlir::hlslres::formulas
