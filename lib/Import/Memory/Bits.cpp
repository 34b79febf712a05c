// Reassembles values with no more operations than the mismatch needs.

#include "Bits.h"

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::hlslres::importer {

static int64_t getLanes(Type type) { return std::max(getNumParts(type), 1U); }

void Bits::add(int64_t start, int64_t laneBits, Value value) {
  pieces.push_back({start, laneBits, getLanes(value.getType()), value});
}

Value Bits::getLane(const Piece &piece, int64_t lane) {
  return piece.lanes == 1
             ? piece.value
             : builder.createOrFold<vector::ExtractOp>(piece.value, lane);
}

/// Reinterprets, and drops high bits or adds zeros.
Value Bits::resize(Value scalar, Type type) {
  unsigned from = scalar.getType().getIntOrFloatBitWidth();
  unsigned to = type.getIntOrFloatBitWidth();
  auto cast = [&](Value value, Type target) {
    return value.getType() == target
               ? value
               : builder.createOrFold<arith::BitcastOp>(target, value);
  };
  if (from == to)
    return cast(scalar, type);
  scalar = cast(scalar, builder.getIntegerType(from));
  Type integer = builder.getIntegerType(to);
  return cast(from < to
                  ? builder.createOrFold<arith::ExtUIOp>(integer, scalar)
                  : builder.createOrFold<arith::TruncIOp>(integer, scalar),
              type);
}

Value Bits::readScalar(int64_t start, int64_t bits, Type type) {
  struct Overlap {
    int64_t start;
    int64_t bits;
    Value value;
  };
  SmallVector<Overlap, 2> overlaps;
  const Piece *piece = llvm::partition_point(
      pieces, [&](const Piece &piece) { return piece.getEnd() <= start; });
  for (; piece != pieces.end() && piece->start < start + bits; ++piece) {
    for (int64_t lane =
             std::max<int64_t>(start - piece->start, 0) / piece->laneBits;
         lane < piece->lanes &&
         piece->start + lane * piece->laneBits < start + bits;
         ++lane)
      overlaps.push_back({piece->start + lane * piece->laneBits - start,
                          piece->laneBits, getLane(*piece, lane)});
  }
  if (overlaps.empty())
    return arith::ConstantOp::create(builder, builder.getZeroAttr(type));
  const Overlap &first = overlaps.front();
  if (first.start == 0 && first.bits == bits)
    return resize(first.value, type);

  // The halves of a double need no 64-bit integers.
  Type word = builder.getI32Type();
  if (type.isF64() && bits == 64 && first.bits <= 32) {
    Value low = readScalar(start, 32, word);
    return MakeDoubleOp::create(builder, low, readScalar(start + 32, 32, word));
  }
  if (first.value.getType().isF64() && bits == 32 && first.start % 32 == 0 &&
      first.start <= 0)
    return resize(SplitDoubleOp::create(builder, first.value)
                      ->getResult(-first.start / 32),
                  type);

  Type integer = builder.getIntegerType(bits);
  auto getCount = [&](Value value, int64_t count) {
    return arith::ConstantIntOp::create(builder, value.getType(), count);
  };
  Value result;
  for (auto [at, width, value] : overlaps) {
    value = resize(value, builder.getIntegerType(width));
    if (at < 0)
      value = builder.createOrFold<arith::ShRUIOp>(value, getCount(value, -at));
    value = resize(value, integer);
    if (at > 0)
      value = builder.createOrFold<arith::ShLIOp>(value, getCount(value, at));
    result = result ? builder.createOrFold<arith::OrIOp>(result, value) : value;
  }
  return resize(result, type);
}

Value Bits::read(int64_t start, int64_t laneBits, Type type) {
  Type scalar = getElementTypeOrSelf(type);
  for (const Piece &piece : ArrayRef(pieces).take_front(pieces.size() == 1)) {
    Type other = getElementTypeOrSelf(piece.value);
    if (piece.start != start || piece.laneBits != laneBits ||
        piece.lanes != getLanes(type))
      continue;
    if (other == scalar)
      return piece.value;
    if (other.getIntOrFloatBitWidth() == scalar.getIntOrFloatBitWidth())
      return builder.createOrFold<arith::BitcastOp>(type, piece.value);
  }
  SmallVector<Value> lanes;
  for (int64_t lane = 0; lane < getLanes(type); ++lane)
    lanes.push_back(readScalar(start + lane * laneBits, laneBits, scalar));
  return lanes.size() == 1
             ? lanes[0]
             : vector::FromElementsOp::create(builder, type, lanes);
}

} // namespace mlir::hlslres::importer
