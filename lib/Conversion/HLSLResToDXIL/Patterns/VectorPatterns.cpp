// Lowers constants, and the operations that only move lanes, to no instruction.

#include "Emitter.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres::to_dxil {

static LogicalResult lowerConstant(arith::ConstantOp op, Emitter &e) {
  auto lower = [&](Attribute value) {
    Type type = cast<TypedAttr>(value).getType();
    return type.isIndex() ? e.word(cast<IntegerAttr>(value).getInt())
                          : e.constant(type, value);
  };
  if (isa<IntegerAttr, FloatAttr>(op.getValue()))
    return e.replace(lower(op.getValue()));
  auto dense = dyn_cast<DenseElementsAttr>(op.getValue());
  if (!dense)
    return e.rewriter.notifyMatchFailure(op, "the value is not dense");
  return e.replace(llvm::map_to_vector(dense.getValues<Attribute>(), lower));
}

static LogicalResult lowerPoison(ub::PoisonOp op, Emitter &e) {
  Type scalar = e.converter.convertType(getElementTypeOrSelf(op.getType()));
  return e.replace(Values(getNumLanes(op.getType()), e.undef(scalar)));
}

static LogicalResult lowerFromElements(vector::FromElementsOp, Emitter &e) {
  return e.replace(e.flatten());
}

static LogicalResult lowerToElements(vector::ToElementsOp op, Emitter &e) {
  e.rewriter.replaceOp(op, e.operands[0]);
  return success();
}

static LogicalResult lowerBroadcast(vector::BroadcastOp op, Emitter &e) {
  if (e.operands[0].size() > 1)
    return e.replace(e.operands[0]);
  return e.replace(Values(getNumLanes(op.getType()), e.operands[0].front()));
}

static LogicalResult lowerShuffle(vector::ShuffleOp op, Emitter &e) {
  Values all = e.flatten(), lanes;
  for (int64_t lane : op.getMask())
    lanes.push_back(lane < 0 ? e.zero(all[0].getType()) : all[lane]);
  return e.replace(lanes);
}

static LogicalResult lowerExtract(vector::ExtractOp op, Emitter &e) {
  ValueRange lanes = e.operands[0];
  if (op.getStaticPosition().empty())
    return e.replace(lanes);
  if (op.hasDynamicPosition())
    return e.replace(e.choose(lanes, e.operands[1].front()));
  // A negative position asks for poison, which any lane refines.
  return e.replace(lanes[std::max<int64_t>(op.getStaticPosition()[0], 0)]);
}

static LogicalResult lowerInsert(vector::InsertOp op, Emitter &e) {
  if (op.getStaticPosition().empty())
    return e.replace(e.operands[0]);
  Value position = e.index(op.getMixedPosition()[0]);
  Values lanes(e.operands[1]);
  for (auto [index, lane] : llvm::enumerate(lanes))
    lane = e.select(e.isEqual(position, e.word(index)), e.operands[0].front(),
                    lane);
  return e.replace(lanes);
}

void populateVectorPatterns(const DXILTypeConverter &converter,
                            RewritePatternSet &patterns) {
  PatternFamily("dxil-constant", converter, patterns)
      .add(lowerConstant, lowerPoison);
  PatternFamily("dxil-vector", converter, patterns)
      .add(lowerFromElements, lowerToElements, lowerBroadcast, lowerShuffle,
           lowerExtract, lowerInsert);
}

} // namespace mlir::hlslres::to_dxil
