// Spells out the vector operations that combine lanes, with their masks.

#include "Lanes.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_EXPANDVECTORSPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

static arith::AtomicRMWKind getUpdateKind(vector::CombiningKind kind,
                                          bool isFloat) {
  using From = vector::CombiningKind;
  using To = arith::AtomicRMWKind;
  if (kind == From::ADD)
    return isFloat ? To::addf : To::addi;
  if (kind == From::MUL)
    return isFloat ? To::mulf : To::muli;
  constexpr std::pair<From, To> kinds[] = {
      {From::MINUI, To::minu},        {From::MAXUI, To::maxu},
      {From::MINSI, To::mins},        {From::MAXSI, To::maxs},
      {From::MINNUMF, To::minnumf},   {From::MAXNUMF, To::maxnumf},
      {From::MINIMUMF, To::minimumf}, {From::MAXIMUMF, To::maximumf},
      {From::AND, To::andi}};
  for (auto [from, to] : kinds)
    if (from == kind)
      return to;
  // Only the neutral element is wanted, which `xor` shares with `or`.
  return To::ori;
}

/// A contraction's dimensions are not all bound by one vector.
static bool hasTooManyProducts(Operation *op) {
  constexpr uint64_t maxProducts = 64 * maxLanes;
  SmallVector<int64_t> bounds;
  if (auto contraction = dyn_cast<vector::ContractionOp>(op))
    contraction.getIterationBounds(bounds);
  return countPositions(bounds) > maxProducts;
}

namespace {

class LaneCombiner : public ImplicitLocOpBuilder {
public:
  using Values = SmallVector<Value>;
  using Position = ArrayRef<int64_t>;

  LaneCombiner(Location loc, PatternRewriter &rewriter, Value mask)
      : ImplicitLocOpBuilder(loc, rewriter) {
    if (mask)
      active.emplace(*this, mask);
  }

  Values expand(vector::ContractionOp op) {
    LaneGrid lhs(*this, op.getLhs()), rhs(*this, op.getRhs());
    LaneGrid result(*this, op.getAcc());
    Type type = getElementTypeOrSelf(result.type);
    for (Value &lane : llvm::concat<Value>(lhs.lanes, rhs.lanes))
      lane = convertScalarToDtype(*this, getLoc(), lane, type,
                                  /*isUnsignedCast=*/false);
    SmallVector<AffineMap> maps = op.getIndexingMapsArray();
    SmallVector<int64_t> bounds;
    op.getIterationBounds(bounds);
    forEachPosition(bounds, [&](Position position) {
      auto at = [&](unsigned operand) {
        return applyPermutationMap(maps[operand], position);
      };
      accumulate(op.getKind(), result[at(2)], multiply(lhs[at(0)], rhs[at(1)]),
                 position);
    });
    return {result.join(*this)};
  }

  Values expand(vector::OuterProductOp op) {
    LaneGrid lhs(*this, op.getLhs()), rhs(*this, op.getRhs());
    Values lanes;
    if (op.getAcc())
      lanes = getLanes(*this, getLoc(), op.getAcc());
    size_t count = 0;
    forEachPosition(op.getType().getShape(), [&](Position position) {
      Value product =
          multiply(lhs[position.take_front()], rhs[position.drop_front()]);
      if (op.getAcc())
        accumulate(op.getKind(), lanes[count++], product, position);
      else
        lanes.push_back(product);
    });
    return {joinLanes(*this, getLoc(), op.getType(), lanes)};
  }

  Values expand(vector::MultiDimReductionOp op) {
    LaneGrid source(*this, op.getSource()), result(*this, op.getAcc());
    forEachPosition(getLaneShape(source.type), [&](Position position) {
      SmallVector<int64_t> kept;
      for (auto [dimension, step] : llvm::enumerate(position))
        if (!op.isReducedDim(dimension))
          kept.push_back(step);
      accumulate(op.getKind(), result[kept], source[position], position);
    });
    return {result.join(*this)};
  }

  Values expand(vector::ReductionOp op) {
    LaneGrid source(*this, op.getVector());
    Value result = op.getAcc();
    if (!result)
      result = getNeutralElement(op.getKind(), op.getType());
    forEachPosition(getLaneShape(source.type), [&](Position position) {
      accumulate(op.getKind(), result, source[position], position);
    });
    return {result};
  }

  Values expand(vector::ScanOp op) {
    LaneGrid source(*this, op.getSource()), result = source;
    LaneGrid last(*this, op.getInitialValue());
    size_t dimension = op.getReductionDim();
    forEachPosition(getLaneShape(source.type), [&](Position position) {
      SmallVector<int64_t> line(position), next(position);
      line.erase(line.begin() + dimension);
      next[dimension] -= op.getInclusive() ? 0 : 1;
      if (position[dimension] > 0)
        accumulate(op.getKind(), last[line], source[next], position);
      else if (op.getInclusive())
        last[line] = source[position];
      result[position] = last[line];
    });
    return {result.join(*this), last.join(*this)};
  }

private:
  Value multiply(Value a, Value b) {
    if (isa<FloatType>(a.getType()))
      return arith::MulFOp::create(*this, a, b);
    return arith::MulIOp::create(*this, a, b);
  }

  void accumulate(vector::CombiningKind kind, Value &sum, Value value,
                  Position position) {
    sum = vector::makeArithReduction(*this, getLoc(), kind, value, sum,
                                     /*fastmath=*/nullptr,
                                     active ? (*active)[position] : Value());
  }

  Value getNeutralElement(vector::CombiningKind kind, Type type) {
    Value neutral = arith::getIdentityValue(
        getUpdateKind(kind, isa<FloatType>(type)),
        type.isIndex() ? getI32Type() : type, *this, getLoc());
    return type.isIndex() ? arith::IndexCastOp::create(*this, type, neutral)
                          : neutral;
  }

  std::optional<LaneGrid> active;
};

struct ExpandLaneArithmetic : LabelledPattern {
  using LabelledPattern::LabelledPattern;

  /// A plain reduction is left to hlslres-scalarize.
  static bool takes(Operation *op) {
    auto reduction = dyn_cast<vector::ReductionOp>(op);
    return reduction ? reduction.getSourceVectorType().getRank() == 0
                     : isa<vector::MaskOp, vector::ContractionOp,
                           vector::OuterProductOp, vector::MultiDimReductionOp,
                           vector::ScanOp>(op);
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    using namespace vector;
    auto mask = dyn_cast<MaskOp>(op);
    if (mask && mask.isEmpty()) {
      SmallVector<Value> results(mask.getMaskBlock()->back().getOperands());
      if (mask.hasPassthru())
        results = {selectPassthru(rewriter, mask.getMask(), results.front(),
                                  mask.getPassthru())};
      rewriter.replaceOp(op, results);
      return success();
    }
    Operation *inner = mask ? mask.getMaskableOp() : op;
    if (!takes(op) || isa<MaskOp>(op->getParentOp()) ||
        !(takes(inner) || isa<ReductionOp>(inner)) || !canListLanes(inner) ||
        hasTooManyProducts(inner))
      return rewriter.notifyMatchFailure(op,
                                         "no lanes to combine, or too many");
    LaneCombiner combiner(inner->getLoc(), rewriter,
                          mask ? mask.getMask() : Value());
    SmallVector<Value> results =
        TypeSwitch<Operation *, SmallVector<Value>>(inner)
            .Case<ContractionOp, OuterProductOp, MultiDimReductionOp,
                  ReductionOp, ScanOp>(
                [&](auto typed) { return combiner.expand(typed); });
    rewriter.replaceOp(op, results);
    return success();
  }
};

struct ExpandVectors : hlslres::impl::ExpandVectorsPassBase<ExpandVectors> {
  void runOnOperation() override {
    auto isWanted = [](Operation *op) {
      return isa_and_present<vector::VectorDialect>(op->getDialect()) &&
             (ExpandLaneArithmetic::takes(op) || isExpandedLaneMove(op));
    };
    if (failed(expandWhere(getOperation(), isWanted,
                           populateExpandVectorPatterns)))
      signalPassFailure();
  }
};

} // namespace

void hlslres::populateExpandVectorPatterns(RewritePatternSet &patterns) {
  populateExpandLaneMovePatterns(patterns);
  using namespace vector;
  addFamily<ExpandLaneArithmetic, MaskOp, ContractionOp, OuterProductOp,
            MultiDimReductionOp, ReductionOp, ScanOp>(patterns,
                                                      "expand-lane-arithmetic");
}
