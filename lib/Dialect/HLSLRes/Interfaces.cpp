// The operation interfaces.

#include "HLSLRes/Dialect/HLSLRes/Interfaces.h"

using namespace mlir;
using namespace mlir::hlslres;

#include "HLSLRes/Dialect/HLSLRes/OpInterfaces.cpp.inc"

SmallVector<int64_t> hlslres::splitPath(ArrayRef<OpFoldResult> path,
                                        SmallVectorImpl<Value> &indices) {
  SmallVector<int64_t> steps;
  for (OpFoldResult step : path) {
    if (auto index = dyn_cast<Value>(step)) {
      indices.push_back(index);
      steps.push_back(ShapedType::kDynamic);
    } else {
      APInt number = cast<IntegerAttr>(cast<Attribute>(step)).getValue();
      steps.push_back(number.getZExtValue());
    }
  }
  return steps;
}
