// Finds the sums of products of bytes, which targets do four at a time.

#include "Analysis/LaneShape.h"
#include "Patterns.h"
#include "WholeVectors.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::from_gpu;

namespace {

/// A vector of `i8` that an operation of arith, or a contraction, extends.
struct Bytes {
  static std::optional<Bytes> match(Value factor) {
    Operation *source = factor.getDefiningOp();
    bool isUnsigned = isa_and_present<arith::ExtUIOp>(source);
    if (isUnsigned || isa_and_present<arith::ExtSIOp>(source))
      factor = source->getOperand(0);
    auto type = dyn_cast<VectorType>(factor.getType());
    // Once a load is converted, it shows the words that it has read.
    source = factor.getDefiningOp();
    if (!type || !type.getElementType().isSignlessInteger(8) ||
        !hasListableLanes(type) ||
        isa_and_present<vector::LoadOp, vector::TransferReadOp>(source))
      return std::nullopt;
    return Bytes{factor, !isUnsigned};
  }

  Value getLane(ImplicitLocOpBuilder &builder,
                ArrayRef<int64_t> position) const {
    if (auto list = vector.getDefiningOp<vector::FromElementsOp>())
      return list.getElements()[linearize(
          position, computeStrides(list.getType().getShape()))];
    return vector::ExtractOp::create(builder, vector, position);
  }

  Value vector;
  bool isSigned;
};

struct DotProducts {
  /// Adds up the products over `bounds`, whose dimension `reduced` goes in
  /// fours. `maps` lead to the lanes of the two factors and of `sums`.
  static Replacement expand(ImplicitLocOpBuilder &builder, Value lhs, Value rhs,
                            Value sums, SmallVector<int64_t> bounds,
                            ArrayRef<AffineMap> maps, size_t reduced) {
    std::optional<Bytes> factors[] = {Bytes::match(lhs), Bytes::match(rhs)};
    if (!factors[0] || !factors[1] || bounds[reduced] % 4 != 0 ||
        factors[0]->isSigned != factors[1]->isSigned ||
        countPositions(bounds) > 64 * maxLanes)
      return failure();
    if (!sums)
      sums = createWord(builder, 0);
    auto type = dyn_cast<VectorType>(sums.getType());
    SmallVector<Value> results{sums};
    if (type)
      results = vector::ToElementsOp::create(builder, sums).getResults();
    bounds[reduced] /= 4;
    forEachPosition(bounds, [&](ArrayRef<int64_t> group) {
      auto pack = [&](unsigned operand) {
        SmallVector<int64_t> position(group);
        SmallVector<Value, 4> bytes;
        for (int64_t step : llvm::seq(4)) {
          position[reduced] = 4 * group[reduced] + step;
          bytes.push_back(factors[operand]->getLane(
              builder, applyPermutationMap<int64_t>(maps[operand], position)));
        }
        return packBytes(builder, bytes);
      };
      Value &sum =
          results[linearize(applyPermutationMap(maps[2], group),
                            computeStrides(getLaneShape(sums.getType())))];
      Value left = pack(0), right = pack(1);
      sum =
          PackedDotOp::create(builder, left, right, sum, factors[0]->isSigned);
    });
    return replaceWith(
        type ? vector::FromElementsOp::create(builder, type, results)
             : results.front());
  }

  template <typename OpT>
  static bool sumsWords(OpT op) {
    return op.getKind() == vector::CombiningKind::ADD && !op.isMasked() &&
           getElementTypeOrSelf(op.getType()).isSignlessInteger(32) &&
           hasListableLanes(op.getType());
  }

  static Replacement rewrite(ImplicitLocOpBuilder &builder,
                             vector::ContractionOp op) {
    if (!sumsWords(op))
      return failure();
    SmallVector<int64_t> bounds;
    op.getIterationBounds(bounds);
    for (auto [dimension, kind] : llvm::enumerate(op.getIteratorTypesArray()))
      if (kind == vector::IteratorType::reduction && bounds[dimension] % 4 == 0)
        return expand(builder, op.getLhs(), op.getRhs(), op.getAcc(), bounds,
                      op.getIndexingMapsArray(), dimension);
    return failure();
  }

  static Replacement rewrite(ImplicitLocOpBuilder &builder,
                             vector::ReductionOp op) {
    auto product = op.getVector().getDefiningOp<arith::MulIOp>();
    if (!sumsWords(op) || !product || op.getSourceVectorType().getRank() != 1)
      return failure();
    AffineMap each = builder.getDimIdentityMap();
    return expand(builder, product.getLhs(), product.getRhs(), op.getAcc(),
                  {op.getSourceVectorType().getDimSize(0)},
                  {each, each, each.dropResult(0)}, /*reduced=*/0);
  }
};

} // namespace

void from_gpu::populateDotProductPatterns(RewritePatternSet &patterns) {
  addFamily<DotProducts, vector::ContractionOp, vector::ReductionOp>(patterns,
                                                                     "gpu-dot");
}
