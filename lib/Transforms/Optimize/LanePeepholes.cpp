// Follows lanes through the operations that only move them.

#include "Optimize.h"

using namespace mlir;
using namespace mlir::hlslres;

namespace {
/// A scalar, or else lane `index` of a vector. Null if it is undefined.
struct LaneSource {
  Value value;
  int64_t index = -1;

  bool isLane() const { return index >= 0; }
};
} // namespace

/// Up to a matrix. Each insertion into a longer vector would copy all its
/// lanes.
static bool isShortVector(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector && vector.getRank() == 1 && !vector.isScalable() &&
         vector.getNumElements() <= 16;
}

static LaneSource traceLane(LaneSource lane) {
  constexpr unsigned maxSteps = 24;
  for (unsigned step = 0; step < maxSteps; ++step) {
    Operation *op = lane.value.getDefiningOp();
    if (isa_and_present<ub::PoisonOp>(op))
      return {};
    if (!op || (lane.isLane() && !isShortVector(lane.value.getType())))
      break;
    if (!lane.isLane()) {
      auto extract = dyn_cast<vector::ExtractOp>(op);
      if (!extract || extract.hasDynamicPosition() ||
          !isShortVector(extract.getSource().getType()) ||
          extract.getStaticPosition()[0] < 0)
        break;
      lane = {extract.getSource(), extract.getStaticPosition()[0]};
    } else if (auto insert = dyn_cast<vector::InsertOp>(op);
               insert && !insert.hasDynamicPosition() &&
               insert.getNumIndices() == 1) {
      lane = insert.getStaticPosition()[0] == lane.index
                 ? LaneSource{insert.getValueToStore()}
                 : LaneSource{insert.getDest(), lane.index};
    } else if (auto shuffle = dyn_cast<vector::ShuffleOp>(op);
               shuffle && isShortVector(shuffle.getV1().getType()) &&
               isShortVector(shuffle.getV2().getType())) {
      int64_t index = shuffle.getMask()[lane.index];
      int64_t count = getNumParts(shuffle.getV1().getType());
      if (index < 0)
        return {};
      lane = index < count ? LaneSource{shuffle.getV1(), index}
                           : LaneSource{shuffle.getV2(), index - count};
    } else if (isa<vector::FromElementsOp>(op)) {
      lane = {op->getOperand(lane.index)};
    } else if (isa<vector::BroadcastOp>(op) &&
               !isa<VectorType>(op->getOperand(0).getType())) {
      lane = {op->getOperand(0)};
    } else {
      break;
    }
  }
  return lane;
}

/// Null unless the lane is a constant.
static TypedAttr getConstantLane(LaneSource lane) {
  Attribute known = lane.value ? getConstantValue(lane.value) : Attribute();
  if (!known)
    return {};
  if (auto lanes = dyn_cast<DenseElementsAttr>(known))
    return lanes.getValues<TypedAttr>()[lane.index];
  return isa<IntegerAttr, FloatAttr>(known) ? cast<TypedAttr>(known) : nullptr;
}

static Value buildLane(MathBuilder &b, LaneSource lane, Type scalar) {
  if (!lane.value)
    return ub::PoisonOp::create(b, scalar);
  return lane.isLane() ? vector::ExtractOp::create(b, lane.value, lane.index)
                       : lane.value;
}

static Value forwardLane(MathBuilder &b, vector::ExtractOp op) {
  if (isa<VectorType>(op.getType()) || op.getNumIndices() != 1)
    return {};
  LaneSource lane = traceLane({op});
  if (lane.value == op.getResult() || lane.value == op.getSource())
    return {};
  return buildLane(b, lane, op.getType());
}

/// A constant, one of the vectors, or one shuffle of up to two.
static Value buildWithoutScalars(MathBuilder &b, Operation *op,
                                 ArrayRef<LaneSource> lanes) {
  auto type = cast<VectorType>(op->getResult(0).getType());
  if (llvm::all_of(lanes, [](LaneSource lane) {
        return !lane.value || getConstantLane(lane);
      })) {
    TypedAttr zero = b.getZeroAttr(type.getElementType());
    auto values = llvm::map_to_vector(lanes, [&](LaneSource lane) -> Attribute {
      return lane.value ? getConstantLane(lane) : zero;
    });
    return arith::ConstantOp::create(b, DenseElementsAttr::get(type, values));
  }
  llvm::SmallSetVector<Value, 2> vectors;
  SmallVector<int64_t> mask;
  for (LaneSource lane : lanes) {
    if (lane.value && !lane.isLane())
      return {};
    if (lane.value)
      vectors.insert(lane.value);
    mask.push_back(!lane.value ? 0
                   : lane.value == vectors[0]
                       ? lane.index
                       : lane.index + getNumParts(vectors[0].getType()));
  }
  if (vectors.size() == 1 && vectors[0].getType() == type &&
      llvm::all_of(llvm::enumerate(lanes), [](auto lane) {
        return !lane.value().value ||
               lane.value().index == int64_t(lane.index());
      }))
    return vectors[0] == op->getResult(0) ? Value() : vectors[0];
  // Splitting vectors into scalars makes constructions, and so must keep them.
  if (vectors.size() > 2 || isa<vector::FromElementsOp>(op) ||
      vectors.contains(op->getResult(0)) ||
      (isa<vector::ShuffleOp>(op) &&
       llvm::all_of(vectors,
                    [&](Value vector) {
                      return llvm::is_contained(op->getOperands(), vector);
                    }) &&
       llvm::all_of(op->getOperands(),
                    [&](Value operand) { return vectors.contains(operand); })))
    return {};
  return vector::ShuffleOp::create(b, vectors.front(), vectors.back(), mask);
}

static Value rebuildVector(MathBuilder &b, Operation *op) {
  Value result = op->getResult(0);
  if (!isShortVector(result.getType()))
    return {};
  SmallVector<LaneSource, 4> lanes;
  for (int64_t index : llvm::seq<int64_t>(getNumParts(result.getType())))
    lanes.push_back(traceLane({result, index}));
  if (Value shorter = buildWithoutScalars(b, op, lanes))
    return shorter;
  if (isa<vector::FromElementsOp>(op) ||
      llvm::any_of(lanes, [](LaneSource lane) {
        return lane.isLane() && !getConstantLane(lane);
      }))
    return {};
  Type scalar = getElementTypeOrSelf(result);
  return vector::FromElementsOp::create(
      b, result.getType(), llvm::map_to_vector(lanes, [&](LaneSource lane) {
        return buildLane(b, lane, scalar);
      }));
}

/// Computes only the lane that is used, where that takes no more extractions.
static Value narrowToLane(MathBuilder &b, vector::ExtractOp op) {
  Operation *whole = op.getSource().getDefiningOp();
  if (!whole || !whole->hasOneUse() || whole->getNumResults() != 1 ||
      whole->getBlock() != op->getBlock() || op.hasDynamicPosition() ||
      op.getNumIndices() != 1 || op.getStaticPosition()[0] < 0 ||
      !isShortVector(op.getSource().getType()) ||
      !whole->hasTrait<OpTrait::Scalarizable>() || isa<vector::FMAOp>(whole) ||
      !isMemoryEffectFree(whole))
    return {};
  auto lanes = llvm::map_to_vector(whole->getOperands(), [&](Value operand) {
    return isa<VectorType>(operand.getType())
               ? traceLane({operand, op.getStaticPosition()[0]})
               : LaneSource{operand};
  });
  if (llvm::count_if(lanes, [](LaneSource lane) {
        return lane.isLane() && !getConstantLane(lane);
      }) > 1)
    return {};
  IRMapping mapping;
  for (auto [operand, lane] : llvm::zip_equal(whole->getOperands(), lanes))
    mapping.map(operand, buildLane(b, lane, getElementTypeOrSelf(operand)));
  Value result = b.clone(*whole, mapping)->getResult(0);
  result.setType(op.getType());
  return result;
}

void hlslres::populateLanePeepholes(RewritePatternSet &patterns) {
  FormulaFamily{"forward-lane", patterns}.add<vector::ExtractOp>(forwardLane);
  FormulaFamily{"rebuild-vector", patterns}
      .add<vector::InsertOp, vector::ShuffleOp, vector::FromElementsOp>(
          rebuildVector);
}

void hlslres::populateLaneNarrowingPatterns(RewritePatternSet &patterns) {
  FormulaFamily{"narrow-to-lane", patterns}.add<vector::ExtractOp>(
      narrowToLane);
}
