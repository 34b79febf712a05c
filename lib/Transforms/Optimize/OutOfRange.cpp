// Removes accesses at a constant index outside a variable or a buffer's
// element, which a target would refuse or aim at other data.

#include "Optimize.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::hlslres;

/// The first index that is out of range, and the number of parts that it meets.
static std::optional<std::pair<uint64_t, uint32_t>>
findIndexOutOfRange(PathOpInterface access) {
  if (llvm::none_of(access.getIndices(), isConstant))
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

namespace {

template <typename OpT>
struct DropAccessOutOfRange : OpRewritePattern<OpT> {
  explicit DropAccessOutOfRange(MLIRContext *context)
      : OpRewritePattern<OpT>(context),
        label(*this, "drop-access-out-of-range") {}

  LogicalResult matchAndRewrite(OpT op,
                                PatternRewriter &rewriter) const override {
    auto fault = findIndexOutOfRange(op);
    // There is no handle that stands for none.
    if (!fault ||
        llvm::any_of(op->getResultTypes(), llvm::IsaPred<ResourceType>))
      return rewriter.notifyMatchFailure(op, "no number is out of range");
    emitWarning(op->getLoc())
        << "index " << fault->first << " is out of range for " << fault->second
        << " elements [-Windex-out-of-range]";
    rewriter.replaceOp(
        op, llvm::map_to_vector(op->getResultTypes(), [&](Type type) -> Value {
          return arith::ConstantOp::create(rewriter, op->getLoc(),
                                           rewriter.getZeroAttr(type));
        }));
    return success();
  }

  FamilyLabel label;
};

} // namespace

void hlslres::populateOutOfRangePatterns(RewritePatternSet &patterns) {
  patterns
      .add<DropAccessOutOfRange<LoadOp>, DropAccessOutOfRange<StoreOp>,
           DropAccessOutOfRange<AtomicOp>, DropAccessOutOfRange<BufferLoadOp>,
           DropAccessOutOfRange<BufferStoreOp>,
           DropAccessOutOfRange<BufferAtomicOp>>(patterns.getContext());
}
