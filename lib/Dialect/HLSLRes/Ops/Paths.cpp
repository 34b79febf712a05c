// Verifies and folds the paths of buffer and variable accesses.

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Verification.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::hlslres;

/// Whether a path starts with an element's index or a byte offset, which no
/// type bounds.
static bool startsWithIndex(Type root) {
  return !isa<RefType, ConstantBufferType>(root);
}

/// The type that the steps after any such index walk through.
static Type getContent(Type root) {
  if (auto ref = dyn_cast<RefType>(root))
    return ref.getPointeeType();
  return cast<ResourceType>(root).getElementType();
}

LogicalResult hlslres::verifyPath(PathOpInterface op, Type accessed) {
  Type root = op.getRoot().getType();
  ArrayRef<int64_t> steps = op.getStaticPath();
  size_t numDynamic = llvm::count(steps, ShapedType::kDynamic);
  if (numDynamic != op.getIndices().size())
    return op->emitOpError("needs one index for each dynamic step: ")
           << numDynamic << ", not " << op.getIndices().size();

  if (startsWithIndex(root)) {
    if (steps.empty())
      return op->emitOpError(
          "needs an index into the buffer, but its path is empty");
    if (ShapedType::isStatic(steps[0]) && !llvm::isUInt<32>(steps[0]))
      return op->emitOpError("step ")
             << steps[0]
             << " is out of range: an index is from 0 to 4294967295";
    steps = steps.drop_front();
    if (!steps.empty() && !isa<StructuredBufferType>(root))
      return op->emitOpError("takes one step into a typed or raw buffer, not ")
             << steps.size() + 1;
  }
  if (isa<RawBufferType>(root)) {
    if (!isBufferData(accessed))
      return op->emitOpError("a buffer cannot hold ")
             << accessed << "; expected " << bufferDataRule;
    return success();
  }

  Type type = getContent(root);
  for (int64_t step : steps) {
    bool isDynamic = ShapedType::isDynamic(step);
    if (isDynamic && isa<StructType>(type))
      return op->emitOpError("must select a member of ")
             << type << " by a constant, not by a value";
    if (getNumParts(type) == 0)
      return op->emitOpError("cannot step into ")
             << type << ", which has no parts";
    if (!isDynamic && uint64_t(step) >= getNumParts(type))
      return op->emitOpError("step ")
             << step << " is out of range for " << type
             << ", whose last part is " << getNumParts(type) - 1;
    type = getPartType(type, isDynamic ? 0 : step);
  }
  if (type != accessed)
    return op->emitOpError("path ends at ") << type << ", not at " << accessed;
  return success();
}

LogicalResult hlslres::foldPath(PathOpInterface op) {
  if (llvm::none_of(op.getIndices(), [](Value index) {
        return matchPattern(index, m_Constant());
      }))
    return failure();

  Type root = op.getRoot().getType();
  Type type = getContent(root);
  SmallVector<OpFoldResult> path = op.getPath();
  bool isFree = startsWithIndex(root), changed = false;
  for (OpFoldResult &step : path) {
    APInt index;
    // An index out of range stays an operand: only running it is undefined.
    if (auto value = dyn_cast<Value>(step);
        value && matchPattern(value, m_ConstantInt(&index)) &&
        (isFree || index.ult(getNumParts(type)))) {
      step = getAsIndexOpFoldResult(op->getContext(), index.getZExtValue());
      changed = true;
    }
    if (!std::exchange(isFree, false))
      type = getPartType(type, getConstantIntValue(step).value_or(0));
  }
  if (changed)
    op.setPath(path);
  return success(changed);
}
