// Spells out the vector operations that only move or number lanes. MLIR's own
// lowerings build each result by a chain of insertions, which costs the square
// of its lanes once those are split.

#include "Lanes.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::hlslres;

static bool hasOtherRankThanOne(Type type) {
  return isa<VectorType>(type) && getLaneShape(type).size() != 1;
}

bool hlslres::isExpandedLaneMove(Operation *op) {
  using namespace vector;
  if (isa<TransposeOp, ShapeCastOp, ExtractStridedSliceOp, InsertStridedSliceOp,
          InterleaveOp, DeinterleaveOp, StepOp, CreateMaskOp, ConstantMaskOp>(
          op))
    return true;
  // This is what `getLane` leaves.
  if (auto extract = dyn_cast<ExtractOp>(op);
      extract && !extract.hasDynamicPosition() &&
      !isa<VectorType>(extract.getType()))
    return false;
  return isa<ExtractOp, InsertOp, BroadcastOp, ShuffleOp, BitCastOp,
             ToElementsOp>(op) &&
         (llvm::any_of(op->getOperandTypes(), hasOtherRankThanOne) ||
          llvm::any_of(op->getResultTypes(), hasOtherRankThanOne));
}

namespace {

class LaneMover : public ImplicitLocOpBuilder {
public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;
  using Values = SmallVector<Value>;
  using Position = ArrayRef<int64_t>;

  Values expand(vector::TransposeOp op) {
    LaneGrid source(*this, op.getVector());
    return tabulate(op.getType(), [&](Position position) {
      SmallVector<int64_t> from(position);
      for (auto [step, dimension] : llvm::zip(position, op.getPermutation()))
        from[dimension] = step;
      return source[from];
    });
  }

  Values expand(vector::BroadcastOp op) {
    LaneGrid source(*this, op.getSource());
    ArrayRef<int64_t> shape = getLaneShape(source.type);
    return tabulate(op.getType(), [&](Position position) {
      SmallVector<int64_t> from(position.take_back(shape.size()));
      for (auto [step, size] : llvm::zip_equal(from, shape))
        step %= size;
      return source[from];
    });
  }

  Values expand(vector::ExtractStridedSliceOp op) {
    LaneGrid source(*this, op.getSource());
    return tabulate(op.getType(), [&](Position position) {
      SmallVector<int64_t> from(position);
      for (auto [step, offset] : llvm::zip(from, op.getOffsets()))
        step += cast<IntegerAttr>(offset).getInt();
      return source[from];
    });
  }

  Values expand(vector::InsertStridedSliceOp op) {
    LaneGrid part(*this, op.getValueToStore()), whole(*this, op.getDest());
    forEachPosition(getLaneShape(part.type), [&](Position position) {
      SmallVector<int64_t> to(op.getOffsets().size() - position.size());
      llvm::append_range(to, position);
      for (auto [step, offset] : llvm::zip_equal(to, op.getOffsets()))
        step += cast<IntegerAttr>(offset).getInt();
      whole[to] = part[position];
    });
    return {whole.join(*this)};
  }

  Values expand(vector::ShapeCastOp op) {
    return {join(op.getType(), split(op.getSource()))};
  }

  Values expand(vector::ToElementsOp op) { return split(op.getSource()); }

  Values expand(vector::BitCastOp op) {
    auto flatten = [](VectorType type) {
      return VectorType::get(type.getNumElements(), type.getElementType());
    };
    Value row = join(flatten(op.getSourceVectorType()), split(op.getSource()));
    row = vector::BitCastOp::create(*this, flatten(op.getType()), row);
    return {join(op.getType(), split(row))};
  }

  Values expand(vector::InterleaveOp op) {
    Values even = split(op.getLhs()), odd = split(op.getRhs()), lanes;
    for (auto [first, second] : llvm::zip_equal(even, odd))
      lanes.append({first, second});
    return {join(op.getType(), lanes)};
  }

  Values expand(vector::DeinterleaveOp op) {
    Values halves[2];
    for (auto [index, lane] : llvm::enumerate(split(op.getSource())))
      halves[index % 2].push_back(lane);
    Type type = op.getResultVectorType();
    return {join(type, halves[0]), join(type, halves[1])};
  }

  Values expand(vector::ShuffleOp op) {
    Values all = split(op.getV1()), lanes;
    llvm::append_range(all, split(op.getV2()));
    size_t length = op.getType().getNumElements() / op.getMask().size();
    // A negative row asks for poison, which any row refines.
    for (int64_t row : op.getMask())
      llvm::append_range(
          lanes,
          ArrayRef(all).slice(std::max<int64_t>(row, 0) * length, length));
    return {join(op.getType(), lanes)};
  }

  Values expand(vector::ExtractOp op) {
    Values all = split(op.getSource());
    size_t length = llvm::product_of(getLaneShape(op.getType()));
    Values lanes(all.begin(), all.begin() + length);
    forEachChosenPart(op.getSourceVectorType(), op.getMixedPosition(),
                      [&](size_t part, Value isChosen) {
                        for (auto [index, lane] : llvm::enumerate(lanes))
                          lane = createOrFold<arith::SelectOp>(
                              isChosen, all[part * length + index], lane);
                      });
    return {join(op.getType(), lanes)};
  }

  Values expand(vector::InsertOp op) {
    Values lanes = split(op.getValueToStore()), all = split(op.getDest());
    forEachChosenPart(op.getDestVectorType(), op.getMixedPosition(),
                      [&](size_t part, Value isChosen) {
                        for (auto [index, lane] : llvm::enumerate(lanes)) {
                          Value &old = all[part * lanes.size() + index];
                          old = createOrFold<arith::SelectOp>(isChosen, lane,
                                                              old);
                        }
                      });
    return {join(op.getType(), all)};
  }

  Values expand(vector::StepOp op) {
    return tabulate(op.getType(),
                    [&](Position position) { return number(position[0]); });
  }

  Values expand(vector::CreateMaskOp op) {
    return makeMask(op.getType(), op.getOperands());
  }

  Values expand(vector::ConstantMaskOp op) {
    return makeMask(op.getType(), llvm::map_to_vector(op.getMaskDimSizes(),
                                                      [&](int64_t size) {
                                                        return number(size);
                                                      }));
  }

private:
  Values split(Value value) { return getLanes(*this, getLoc(), value); }
  Value join(Type type, ValueRange lanes) {
    return joinLanes(*this, getLoc(), type, lanes);
  }
  Value number(int64_t value) {
    return arith::ConstantIndexOp::create(*this, value);
  }
  Value always() { return arith::ConstantIntOp::create(*this, 1, /*width=*/1); }

  /// `holds`, and that `value` compares so with `step`.
  Value also(Value holds, Value value, arith::CmpIPredicate predicate,
             int64_t step) {
    return createOrFold<arith::AndIOp>(
        createOrFold<arith::CmpIOp>(predicate, value, number(step)), holds);
  }

  Values tabulate(Type type, function_ref<Value(Position)> getValue) {
    Values lanes;
    forEachPosition(getLaneShape(type), [&](Position position) {
      lanes.push_back(getValue(position));
    });
    return {join(type, lanes)};
  }

  /// A mask without dimensions has one bound too.
  Values makeMask(Type type, ValueRange bounds) {
    return tabulate(type, [&](Position position) {
      Value isInside = always();
      for (auto [dimension, bound] : llvm::enumerate(bounds))
        isInside = also(isInside, bound, arith::CmpIPredicate::sgt,
                        position.empty() ? 0 : position[dimension]);
      return isInside;
    });
  }

  /// Visits the parts of `type`, by number, that `wanted` may name.
  void forEachChosenPart(VectorType type, ArrayRef<OpFoldResult> wanted,
                         function_ref<void(size_t, Value isChosen)> visit) {
    size_t count = 0;
    ArrayRef<int64_t> parts = type.getShape().take_front(wanted.size());
    forEachPosition(parts, [&](Position position) {
      size_t part = count++;
      for (auto [choice, step] : llvm::zip_equal(wanted, position))
        if (isa<Attribute>(choice) && !isConstantIntValue(choice, step))
          return;
      Value isChosen = always();
      for (auto [choice, step] : llvm::zip_equal(wanted, position))
        if (auto value = dyn_cast<Value>(choice))
          isChosen = also(isChosen, value, arith::CmpIPredicate::eq, step);
      visit(part, isChosen);
    });
  }
};

struct ExpandLaneMove : LabelledPattern {
  using LabelledPattern::LabelledPattern;

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (!isExpandedLaneMove(op) || !canListLanes(op))
      return rewriter.notifyMatchFailure(op, "no move that the targets lack");
    using namespace vector;
    LaneMover mover(op->getLoc(), rewriter);
    SmallVector<Value> results =
        TypeSwitch<Operation *, SmallVector<Value>>(op)
            .Case<TransposeOp, BroadcastOp, ExtractStridedSliceOp,
                  InsertStridedSliceOp, ShapeCastOp, ToElementsOp, BitCastOp,
                  InterleaveOp, DeinterleaveOp, ShuffleOp, ExtractOp, InsertOp,
                  StepOp, CreateMaskOp, ConstantMaskOp>(
                [&](auto move) { return mover.expand(move); });
    rewriter.replaceOp(op, results);
    return success();
  }
};

} // namespace

void hlslres::populateExpandLaneMovePatterns(RewritePatternSet &patterns) {
  using namespace vector;
  addFamily<ExpandLaneMove, TransposeOp, BroadcastOp, ExtractStridedSliceOp,
            InsertStridedSliceOp, ShapeCastOp, ToElementsOp, BitCastOp,
            InterleaveOp, DeinterleaveOp, ShuffleOp, ExtractOp, InsertOp,
            StepOp, CreateMaskOp, ConstantMaskOp>(patterns, "expand-lane-move");
}
