// The vector dialect. A vector of one lane has become a scalar.

#include "Lowering.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::hlslres::spirv_lowering {

static LogicalResult lowerExtract(Lowering &l, vector::ExtractOp op) {
  Value vector = l.operands[0];
  if (vector.getType() == l.resultType)
    return l.replace(vector);
  if (op.hasDynamicPosition())
    return l.replace(
        l.emit<spirv::VectorExtractDynamicOp>(l.resultType, l.operands));
  // A negative position gives poison, for which any lane will do.
  return l.replace(
      l.extract(vector, std::max<int64_t>(op.getStaticPosition()[0], 0)));
}

static LogicalResult lowerInsert(Lowering &l, vector::InsertOp op) {
  Value value = l.operands[0], vector = l.operands[1];
  if (value.getType() == l.resultType)
    return l.replace(value);
  if (op.hasDynamicPosition())
    return l.replace(
        l.apply<spirv::VectorInsertDynamicOp>({vector, value, l.operands[2]}));
  int32_t lane = std::max<int64_t>(op.getStaticPosition()[0], 0);
  return l.replace(spirv::CompositeInsertOp::create(l.builder, l.location,
                                                    value, vector, lane)
                       .getResult());
}

static LogicalResult lowerToElements(Lowering &l, vector::ToElementsOp) {
  return l.replace(l.extractAll(l.operands[0]));
}

static Value broadcast(Lowering &l) {
  Value source = l.operands[0];
  return source.getType() == l.resultType
             ? source
             : l.splat(source, getNumLanes(l.resultType));
}

static LogicalResult lowerShuffle(Lowering &l, vector::ShuffleOp op) {
  SmallVector<int32_t, 4> lanes;
  for (int64_t lane : op.getMask())
    lanes.push_back(std::max<int64_t>(lane, 0));
  return l.replace(l.shuffle(l.operands[0], l.operands[1], lanes));
}

static LogicalResult lowerBitcast(Lowering &l, vector::BitCastOp) {
  // No other type that fits four lanes has as few bits as a vector of bools.
  return l.replace(l.bitcast(l.operands[0], l.resultType));
}

void addVectorPatterns(PatternTable &table) {
  table.setLabel("spirv-vector");
  table.add(lowerExtract);
  table.add(lowerInsert);
  table.addValue<vector::FromElementsOp>(
      [](Lowering &l) { return l.construct(l.operands); });
  table.add(lowerToElements);
  table.addValue<vector::BroadcastOp>(broadcast);
  table.add(lowerShuffle);
  table.add(lowerBitcast);
}

} // namespace mlir::hlslres::spirv_lowering
