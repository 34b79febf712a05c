// Removes accesses at a constant index outside a variable or a buffer's
// element, which a target would refuse or aim at other data.

#include "Transforms/PassDetail.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::hlslres;

/// The first index that is out of range, and the number of parts that it meets.
static std::optional<std::pair<uint64_t, uint32_t>>
findIndexOutOfRange(PathOpInterface access) {
  if (llvm::none_of(access.getIndices(), [](Value index) {
        return matchPattern(index, m_Constant());
      }))
    return std::nullopt;
  SmallVector<OpFoldResult> path = access.getPath();
  ArrayRef<OpFoldResult> steps = path;
  Type type = access.getRoot().getType();
  // No type bounds the index of a buffer's element.
  if (!isa<RefType, ConstantBufferType>(type))
    steps = steps.drop_front();
  type = isa<RefType>(type) ? cast<RefType>(type).getPointeeType()
                            : cast<ResourceType>(type).getElementType();
  for (OpFoldResult step : steps) {
    uint32_t index = getConstantIntValue(step).value_or(0);
    if (index >= getNumParts(type))
      return std::pair(index, getNumParts(type));
    type = getPartType(type, index);
  }
  return std::nullopt;
}

bool hlslres::dropAccessOutOfRange(Operation *op) {
  auto access = dyn_cast<PathOpInterface>(op);
  // There is no handle that stands for none.
  if (!access ||
      llvm::any_of(op->getResultTypes(), llvm::IsaPred<ResourceType>))
    return false;
  auto fault = findIndexOutOfRange(access);
  if (!fault)
    return false;
  emitWarning(op->getLoc())
      << "index " << fault->first << " is out of range for " << fault->second
      << " elements";
  OpBuilder builder(op);
  for (Value result : op->getResults())
    result.replaceAllUsesWith(arith::ConstantOp::create(
        builder, op->getLoc(), builder.getZeroAttr(result.getType())));
  op->erase();
  return true;
}
