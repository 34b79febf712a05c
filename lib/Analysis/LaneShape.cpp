// Counts and numbers the lanes of vectors of any rank.

#include "LaneShape.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;

ArrayRef<int64_t> hlslres::getLaneShape(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.getShape() : ArrayRef<int64_t>();
}

uint64_t hlslres::countPositions(ArrayRef<int64_t> shape) {
  uint64_t count = 1;
  for (int64_t size : shape)
    count = llvm::SaturatingMultiply(count, uint64_t(size));
  return count;
}

bool hlslres::hasTooManyLanes(Type type) {
  return countPositions(getLaneShape(type)) > maxLanes;
}

bool hlslres::hasListableLanes(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? !vector.isScalable() && !hasTooManyLanes(type) &&
                      vector.getElementType().isIntOrIndexOrFloat()
                : type.isIntOrIndexOrFloat();
}

void hlslres::forEachPosition(ArrayRef<int64_t> shape,
                              function_ref<void(ArrayRef<int64_t>)> visit) {
  SmallVector<int64_t> strides = computeStrides(shape);
  for (int64_t index : llvm::seq(llvm::product_of(shape)))
    visit(delinearize(index, strides));
}
