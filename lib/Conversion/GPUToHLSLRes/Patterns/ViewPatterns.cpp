// Follows the operations that make one view of another, or describe it.

#include "Patterns.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::from_gpu;

static SmallVector<Value> toValues(ImplicitLocOpBuilder &builder,
                                   ArrayRef<OpFoldResult> parts) {
  return llvm::map_to_vector(parts, [&](OpFoldResult part) {
    auto value = dyn_cast<Value>(part);
    return value ? value : createIndex(builder, *getConstantIntValue(part));
  });
}

/// A buffer of bytes is made of words. A variable was made for its views, but a
/// table of constants was not.
static bool canView(Value root, Type element) {
  if (auto ref = dyn_cast<RefType>(root.getType()))
    return ref.getSpace() != MemorySpace::Static;
  return !isa<VectorType>(element) && getViewedSize(element) <= 4;
}

namespace {

struct Views {
  template <typename ReshapeOp>
  static Replacement rewrite(ImplicitLocOpBuilder &builder, ReshapeOp op) {
    std::optional<View> view = View::find(op->getOperand(0));
    if (!view || !isa<MemRefType>(op.getType()))
      return failure();
    reshape(builder, op, *view);
    return replaceWith(view->toMemRef(builder, op.getType()));
  }

  static Replacement rewrite(ImplicitLocOpBuilder &builder, memref::ViewOp op) {
    std::optional<View> bytes = View::find(op.getSource());
    Type element = op.getType().getElementType();
    unsigned size = getViewedSize(element);
    if (!bytes || size == 0 ||
        !llvm::all_of(RootChoice::find(bytes->root).roots,
                      [&](Value root) { return canView(root, element); }))
      return failure();
    std::optional<int64_t> start = getConstantIntValue(bytes->offset);
    std::optional<int64_t> shift = getConstantIntValue(op.getByteShift());
    if (start && shift && (uint64_t(*start) + *shift) % size != 0)
      return failure();

    View view = View::packed(
        builder, bytes->root,
        toValues(builder, getMixedValues(op.getType().getShape(), op.getSizes(),
                                         builder.getContext())));
    view.origin = view.offset = builder.createOrFold<arith::DivUIOp>(
        bytes->getPosition(builder, op.getByteShift()),
        createIndex(builder, size));
    return replaceWith(view.toMemRef(builder, op.getType()));
  }

  static Replacement rewrite(ImplicitLocOpBuilder &builder, memref::DimOp op) {
    std::optional<View> view = View::find(op.getSource());
    if (!view || view->sizes.empty())
      return failure();
    Value size = view->sizes.front();
    for (size_t dimension : llvm::seq<size_t>(1, view->sizes.size()))
      size = builder.createOrFold<arith::SelectOp>(
          isNumber(builder, op.getIndex(), dimension), view->sizes[dimension],
          size);
    return replaceWith(size);
  }

  static Replacement rewrite(ImplicitLocOpBuilder &builder,
                             memref::ExtractStridedMetadataOp op) {
    std::optional<View> view = View::find(op.getSource());
    if (!view)
      return failure();
    View base{view->root, view->origin, view->origin};
    SmallVector<Value> results{
        base.toMemRef(builder, op.getBaseBuffer().getType()),
        builder.createOrFold<arith::SubIOp>(view->offset, view->origin)};
    llvm::append_range(results,
                       llvm::concat<Value>(view->sizes, view->strides));
    return results;
  }

  static Replacement rewrite(ImplicitLocOpBuilder &builder, memref::RankOp op) {
    auto type = dyn_cast<MemRefType>(op.getMemref().getType());
    return replaceWith(type ? createIndex(builder, type.getRank()) : Value());
  }

  static Replacement rewrite(ImplicitLocOpBuilder &,
                             memref::DistinctObjectsOp op) {
    return SmallVector<Value>(op.getOperands());
  }

  /// A cast changes nothing.
  static void reshape(ImplicitLocOpBuilder &, Operation *, View &) {}

  static void reshape(ImplicitLocOpBuilder &, memref::TransposeOp op,
                      View &view) {
    view.sizes = applyPermutationMap<Value>(op.getPermutation(), view.sizes);
    view.strides =
        applyPermutationMap<Value>(op.getPermutation(), view.strides);
  }

  static void reshape(ImplicitLocOpBuilder &builder, memref::SubViewOp op,
                      View &view) {
    View part{
        view.root, view.origin,
        view.getPosition(builder, toValues(builder, op.getMixedOffsets()))};
    SmallVector<Value> sizes = toValues(builder, op.getMixedSizes());
    SmallVector<Value> steps = toValues(builder, op.getMixedStrides());
    llvm::SmallBitVector dropped = op.getDroppedDims();
    for (size_t dimension : llvm::seq(sizes.size())) {
      if (dropped[dimension])
        continue;
      part.sizes.push_back(sizes[dimension]);
      part.strides.push_back(builder.createOrFold<arith::MulIOp>(
          view.strides[dimension], steps[dimension]));
    }
    view = part;
  }

  static void reshape(ImplicitLocOpBuilder &builder,
                      memref::ReinterpretCastOp op, View &view) {
    Value offset = toValues(builder, op.getMixedOffsets()).front();
    view = {view.root, view.origin,
            builder.createOrFold<arith::AddIOp>(offset, view.origin),
            toValues(builder, op.getMixedSizes()),
            toValues(builder, op.getMixedStrides())};
  }

  static void reshape(ImplicitLocOpBuilder &builder, memref::ExpandShapeOp op,
                      View &view) {
    View result = View::packed(builder, view.root,
                               toValues(builder, op.getMixedOutputShape()));
    result.origin = view.origin;
    result.offset = view.offset;
    for (auto [group, outer] :
         llvm::zip(op.getReassociationIndices(), view.strides)) {
      Value stride = outer;
      for (int64_t dimension : llvm::reverse(group)) {
        result.strides[dimension] = stride;
        stride = builder.createOrFold<arith::MulIOp>(stride,
                                                     result.sizes[dimension]);
      }
    }
    view = result;
  }

  static void reshape(ImplicitLocOpBuilder &builder, memref::CollapseShapeOp op,
                      View &view) {
    View result{view.root, view.origin, view.offset};
    for (const ReassociationIndices &group : op.getReassociationIndices()) {
      Value size = createIndex(builder, 1), stride = view.strides[group.back()];
      for (int64_t dimension : group) {
        size = builder.createOrFold<arith::MulIOp>(size, view.sizes[dimension]);
        // The stride of a dimension of one element means nothing.
        if (op.getSrcType().getDimSize(dimension) != 1)
          stride = view.strides[dimension];
      }
      result.sizes.push_back(size);
      result.strides.push_back(stride);
    }
    view = result;
  }
};

} // namespace

void from_gpu::populateViewPatterns(RewritePatternSet &patterns) {
  using namespace memref;
  addFamily<Views, CastOp, MemorySpaceCastOp, AssumeAlignmentOp, SubViewOp,
            ViewOp, ReinterpretCastOp, ExpandShapeOp, CollapseShapeOp,
            TransposeOp, DimOp, RankOp, ExtractStridedMetadataOp,
            DistinctObjectsOp>(patterns, "gpu-view");
}
