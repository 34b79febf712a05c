// Verifies what describes a variable to a debugger.

#include "HLSLRes/Dialect/HLSLRes/Types.h"

#include "mlir/IR/Operation.h"

using namespace mlir;
using namespace mlir::hlslres;

/// Takes the scalars of `type` from `budget`.
static bool fitsLocal(Type type, uint32_t &budget) {
  if (type.isIntOrFloat())
    return budget-- != 0;
  uint32_t count = getNumParts(type);
  return count != 0 && llvm::all_of(llvm::seq(count), [&](uint32_t index) {
           return fitsLocal(getPartType(type, index), budget);
         });
}

LogicalResult LocalAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                StringAttr, Type type, ScalarFlags, uint32_t,
                                uint32_t) {
  if (uint32_t budget = maxScalars; !fitsLocal(type, budget))
    return emitError() << "a local must be made of 1 to " << maxScalars
                       << " numbers";
  return success();
}

LogicalResult LocalAttr::verifyPath(Operation *op,
                                    ArrayRef<int32_t> path) const {
  Type type = getType();
  for (uint32_t step : path) {
    auto matrix = dyn_cast<MatrixType>(type);
    if (step >= (matrix ? matrix.getRows() : getNumParts(type)))
      return op->emitOpError("has a path that leaves its variable");
    type = matrix
               ? VectorType::get(matrix.getColumns(), matrix.getElementType())
               : getPartType(type, step);
  }
  if (!type.isIntOrFloat())
    return op->emitOpError("has a path that does not end at a scalar");
  return success();
}
