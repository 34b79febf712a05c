// A vector of any rank as a list of scalars.

#include "Lanes.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::hlslres;

bool hlslres::canListLanes(Operation *op) {
  return llvm::all_of(op->getOperandTypes(), hasListableLanes) &&
         llvm::all_of(op->getResultTypes(), hasListableLanes);
}

Value hlslres::getLane(OpBuilder &builder, Location loc, Value vector,
                       int64_t index) {
  auto type = cast<VectorType>(vector.getType());
  if (auto elements = vector.getDefiningOp<vector::FromElementsOp>())
    return elements.getElements()[index];
  if (auto splat = vector.getDefiningOp<vector::BroadcastOp>();
      splat && splat.getSourceType() == type.getElementType())
    return splat.getSource();
  if (vector.getDefiningOp<ub::PoisonOp>())
    return ub::PoisonOp::create(builder, loc, type.getElementType());
  if (auto constant =
          dyn_cast_if_present<DenseElementsAttr>(getConstantValue(vector)))
    return arith::ConstantOp::create(builder, loc,
                                     constant.getValues<TypedAttr>()[index]);
  // Beside the definition, where CSE can merge it with its equals.
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointAfterValue(vector);
  return vector::ExtractOp::create(
      builder, loc, vector,
      delinearize(index, computeStrides(type.getShape())));
}

SmallVector<Value> hlslres::getLanes(OpBuilder &builder, Location loc,
                                     Value value) {
  if (!isa<VectorType>(value.getType()))
    return {value};
  SmallVector<Value> lanes;
  for (unsigned index : llvm::seq(getNumParts(value.getType())))
    lanes.push_back(getLane(builder, loc, value, index));
  return lanes;
}

Value hlslres::joinLanes(OpBuilder &builder, Location loc, Type type,
                         ValueRange lanes) {
  if (!isa<VectorType>(type))
    return lanes.front();
  return vector::FromElementsOp::create(builder, loc, type, lanes);
}

Value &LaneGrid::operator[](ArrayRef<int64_t> position) {
  int64_t index = 0;
  for (auto [step, size] : llvm::zip_equal(position, getLaneShape(type)))
    index = index * size + step;
  return lanes[index];
}
