// Splits vector operations into scalar ones. Each rewrite leaves a
// vector.from_elements, which its users then look through.

#include "Lanes.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_SCALARIZEPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

using Lanes = SmallVector<Value>;

static bool isShort(VectorType type) {
  return type.getRank() == 1 && type.getNumElements() >= 2 &&
         type.getNumElements() <= 4;
}

static bool isPlain(VectorType type) {
  return type.getRank() == 1 && !type.isScalable();
}

static LogicalResult replaceWithLanes(PatternRewriter &rewriter, Operation *op,
                                      ValueRange lanes) {
  rewriter.replaceOpWithNewOp<vector::FromElementsOp>(
      op, op->getResult(0).getType(), lanes);
  return success();
}

static Value isLane(OpBuilder &builder, Location loc, Value position,
                    unsigned lane) {
  Type word = builder.getI32Type();
  auto cast = position.getDefiningOp<arith::IndexCastUIOp>();
  position = cast && cast.getIn().getType() == word
                 ? cast.getIn()
                 : arith::IndexCastUIOp::create(builder, loc, word, position);
  return arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::eq, position,
                               createWord(builder, loc, lane));
}

static Value reinterpret(OpBuilder &builder, Location loc, Value value,
                         Type type) {
  return builder.createOrFold<arith::BitcastOp>(loc, type, value);
}

/// The value of `type` whose bits are those of `parts`, lowest first.
static Value joinBits(OpBuilder &builder, Location loc, ValueRange parts,
                      Type type) {
  unsigned width = type.getIntOrFloatBitWidth() / parts.size();
  auto getBits = [&](unsigned index) {
    return reinterpret(builder, loc, parts[index],
                       builder.getIntegerType(width));
  };
  if (type.isF64() && width == 32) {
    Value low = getBits(0), high = getBits(1);
    return MakeDoubleOp::create(builder, loc, type, low, high);
  }
  Type whole = builder.getIntegerType(type.getIntOrFloatBitWidth());
  Value result = arith::ExtUIOp::create(builder, loc, whole, getBits(0));
  for (unsigned index : llvm::seq<unsigned>(1, parts.size())) {
    Value bits = arith::ExtUIOp::create(builder, loc, whole, getBits(index));
    bits = arith::ShLIOp::create(
        builder, loc, bits,
        arith::ConstantIntOp::create(builder, loc, whole, index * width));
    result = arith::OrIOp::create(builder, loc, result, bits);
  }
  return reinterpret(builder, loc, result, type);
}

/// Appends the bits of `value` as values of the narrower `type`, lowest first.
static void splitBits(OpBuilder &builder, Location loc, Value value, Type type,
                      Lanes &parts) {
  unsigned width = type.getIntOrFloatBitWidth();
  Type part = builder.getIntegerType(width);
  if (value.getType().isF64() && width == 32) {
    for (Value bits :
         SplitDoubleOp::create(builder, loc, part, part, value).getResults())
      parts.push_back(reinterpret(builder, loc, bits, type));
    return;
  }
  unsigned total = value.getType().getIntOrFloatBitWidth();
  value = reinterpret(builder, loc, value, builder.getIntegerType(total));
  for (unsigned shift = 0; shift < total; shift += width) {
    Value bits = arith::ShRUIOp::create(
        builder, loc, value,
        arith::ConstantIntOp::create(builder, loc, value.getType(), shift));
    parts.push_back(reinterpret(
        builder, loc, arith::TruncIOp::create(builder, loc, part, bits), type));
  }
}

namespace {

class SplitPattern : public LabelledPattern {
public:
  template <typename Label>
  SplitPattern(MLIRContext *context, Label label,
               std::function<bool(VectorType)> shouldSplit)
      : LabelledPattern(context, label), shouldSplit(std::move(shouldSplit)) {}

protected:
  bool splits(Type type) const {
    auto vector = dyn_cast<VectorType>(type);
    return vector && !vector.isScalable() && shouldSplit(vector);
  }

  /// The first vector to split among the op's results and operands, or null.
  Type findSplitType(Operation *op) const {
    for (Value result : op->getResults())
      if (splits(result.getType()))
        return result.getType();
    for (OpOperand &use : op->getOpOperands())
      if (splits(use.get().getType()))
        return use.get().getType();
    return {};
  }

private:
  std::function<bool(VectorType)> shouldSplit;
};

struct SplitElementwise : SplitPattern {
  using SplitPattern::SplitPattern;

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    Type type = findSplitType(op);
    if (!type || !op->hasTrait<OpTrait::Scalarizable>() ||
        isa<vector::FMAOp>(op))
      return rewriter.notifyMatchFailure(op, "not elementwise on a vector");
    Location loc = op->getLoc();
    SmallVector<Lanes, 2> lanes(op->getNumResults());
    for (unsigned index : llvm::seq(getNumParts(type))) {
      IRMapping mapping;
      for (Value operand : op->getOperands())
        if (isa<VectorType>(operand.getType()))
          mapping.map(operand, getLane(rewriter, loc, operand, index));
      for (OpResult result : rewriter.clone(*op, mapping)->getResults()) {
        result.setType(getElementTypeOrSelf(result));
        lanes[result.getResultNumber()].push_back(result);
      }
    }
    SmallVector<Value, 2> results;
    for (auto [result, own] : llvm::zip_equal(op->getResults(), lanes))
      results.push_back(
          vector::FromElementsOp::create(rewriter, loc, result.getType(), own));
    rewriter.replaceOp(op, results);
    return success();
  }
};

struct SplitLaneMove : SplitPattern {
  using SplitPattern::SplitPattern;

  static LogicalResult split(vector::ExtractOp op, PatternRewriter &rewriter) {
    // With a constant position it is the glue itself, and folds when it can.
    if (op.getDynamicPosition().empty())
      return failure();
    Location loc = op.getLoc();
    Lanes lanes = getLanes(rewriter, loc, op.getSource());
    Value result = lanes.front();
    for (unsigned index : llvm::seq<unsigned>(1, lanes.size()))
      result = arith::SelectOp::create(
          rewriter, loc,
          isLane(rewriter, loc, op.getDynamicPosition()[0], index),
          lanes[index], result);
    rewriter.replaceOp(op, result);
    return success();
  }

  static LogicalResult split(vector::InsertOp op, PatternRewriter &rewriter) {
    if (op.getNumIndices() != 1)
      return failure();
    Location loc = op.getLoc();
    Lanes lanes = getLanes(rewriter, loc, op.getDest());
    for (auto [index, lane] : llvm::enumerate(lanes)) {
      if (!op.getDynamicPosition().empty())
        lane = arith::SelectOp::create(
            rewriter, loc,
            isLane(rewriter, loc, op.getDynamicPosition()[0], index),
            op.getValueToStore(), lane);
      else if (op.getStaticPosition()[0] == int64_t(index))
        lane = op.getValueToStore();
    }
    return replaceWithLanes(rewriter, op, lanes);
  }

  static LogicalResult split(vector::ShuffleOp op, PatternRewriter &rewriter) {
    int64_t count = op.getV1VectorType().getNumElements();
    Lanes lanes;
    for (int64_t index : op.getMask())
      lanes.push_back(
          index < 0 ? ub::PoisonOp::create(rewriter, op.getLoc(),
                                           op.getType().getElementType())
          : index < count
              ? getLane(rewriter, op.getLoc(), op.getV1(), index)
              : getLane(rewriter, op.getLoc(), op.getV2(), index - count));
    return replaceWithLanes(rewriter, op, lanes);
  }

  static LogicalResult split(vector::BroadcastOp op,
                             PatternRewriter &rewriter) {
    Lanes lanes = getLanes(rewriter, op.getLoc(), op.getSource());
    lanes.resize(op.getType().getNumElements(), Value(lanes.front()));
    return replaceWithLanes(rewriter, op, lanes);
  }

  static LogicalResult split(vector::ToElementsOp op,
                             PatternRewriter &rewriter) {
    rewriter.replaceOp(op, getLanes(rewriter, op.getLoc(), op.getSource()));
    return success();
  }

  static LogicalResult split(vector::BitCastOp op, PatternRewriter &rewriter) {
    Location loc = op.getLoc();
    size_t from = op.getSourceVectorType().getNumElements();
    size_t to = op.getType().getNumElements();
    if (from % to != 0 && to % from != 0)
      return failure();
    Type type = op.getType().getElementType();
    Lanes source = getLanes(rewriter, loc, op.getSource()), lanes;
    for (size_t index = 0; index < from;
         index += std::max<size_t>(from / to, 1))
      if (from < to)
        splitBits(rewriter, loc, source[index], type, lanes);
      else if (from == to)
        lanes.push_back(reinterpret(rewriter, loc, source[index], type));
      else
        lanes.push_back(joinBits(
            rewriter, loc, ArrayRef(source).slice(index, from / to), type));
    return replaceWithLanes(rewriter, op, lanes);
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    auto isOdd = [](Type type) {
      return isa<VectorType>(type) && !isPlain(cast<VectorType>(type));
    };
    if (!findSplitType(op) || llvm::any_of(op->getOperandTypes(), isOdd) ||
        llvm::any_of(op->getResultTypes(), isOdd))
      return rewriter.notifyMatchFailure(op, "no vector to split");
    return TypeSwitch<Operation *, LogicalResult>(op)
        .Case<vector::ExtractOp, vector::InsertOp, vector::ShuffleOp,
              vector::BroadcastOp, vector::ToElementsOp, vector::BitCastOp>(
            [&](auto move) { return split(move, rewriter); })
        .Default(failure());
  }
};

/// No target has these, however short the vector.
struct SplitVectorArithmetic : LabelledPattern {
  using LabelledPattern::LabelledPattern;

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    Location loc = op->getLoc();
    if (auto fma = dyn_cast<vector::FMAOp>(op);
        fma && !fma.getType().isScalable()) {
      Lanes lanes;
      for (unsigned index : llvm::seq(getNumParts(fma.getType()))) {
        auto operands =
            llvm::map_to_vector(op->getOperands(), [&](Value value) {
              return getLane(rewriter, loc, value, index);
            });
        lanes.push_back(MadOp::create(rewriter, loc, operands[0], operands[1],
                                      operands[2]));
      }
      return replaceWithLanes(rewriter, op, lanes);
    }
    auto reduction = dyn_cast<vector::ReductionOp>(op);
    if (!reduction || !isPlain(reduction.getSourceVectorType()))
      return rewriter.notifyMatchFailure(op, "no reduction or fma");
    Value result = reduction.getAcc();
    for (Value lane : getLanes(rewriter, loc, reduction.getVector()))
      result = result ? vector::makeArithReduction(
                            rewriter, loc, reduction.getKind(), result, lane,
                            reduction.getFastmathAttr())
                      : lane;
    rewriter.replaceOp(op, result);
    return success();
  }
};

struct SplitVariableAccess : SplitPattern {
  using SplitPattern::SplitPattern;

  /// What shaders hand each other along a ray keeps its vectors in DXIL too.
  static bool isRayData(Value root) {
    constexpr unsigned maxUsers = 64;
    auto type = cast<RefType>(root.getType());
    if (root.getDefiningOp<IncomingOp>())
      return type.getSpace() != MemorySpace::MeshPayload;
    return isa<StructType>(type.getPointeeType()) &&
           llvm::hasNItemsOrLess(root.getUsers(), maxUsers) &&
           llvm::any_of(root.getUsers(),
                        llvm::IsaPred<RayTraceOp, RayCallOp, RayReportHitOp>);
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    Type type = findSplitType(op);
    if (!type)
      return rewriter.notifyMatchFailure(op, "no access of a vector");
    if (isShort(cast<VectorType>(type)) &&
        isRayData(cast<PathOpInterface>(op).getRoot()))
      return rewriter.notifyMatchFailure(op, "the memory holds vectors");
    Location loc = op->getLoc();
    SmallVector<OpFoldResult> path = cast<PathOpInterface>(op).getPath();
    path.emplace_back();
    Lanes lanes;
    for (unsigned index : llvm::seq(getNumParts(type))) {
      path.back() = rewriter.getIndexAttr(index);
      if (auto load = dyn_cast<LoadOp>(op))
        lanes.push_back(LoadOp::create(rewriter, loc, getPartType(type),
                                       load.getRoot(), path,
                                       load.getIsVolatile()));
      else if (auto store = dyn_cast<StoreOp>(op))
        StoreOp::create(rewriter, loc,
                        getLane(rewriter, loc, store.getValue(), index),
                        store.getRoot(), path, store.getIsVolatile());
    }
    if (isa<LoadOp>(op))
      return replaceWithLanes(rewriter, op, lanes);
    rewriter.eraseOp(op);
    return success();
  }
};

struct SplitBlockArguments : SplitPattern {
  using SplitPattern::SplitPattern;

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    return replaceBlockArguments(
        op, rewriter,
        [&](Type type) {
          return SmallVector<Type>(splits(type) ? getNumParts(type) : 0,
                                   getPartType(type));
        },
        [&](Value value) { return getLanes(rewriter, value.getLoc(), value); },
        [&](BlockArgument old, ValueRange lanes) {
          return vector::FromElementsOp::create(rewriter, old.getLoc(),
                                                old.getType(), lanes);
        });
  }
};

struct Scalarize : hlslres::impl::ScalarizePassBase<Scalarize> {
  using Base::Base;

  template <bool KeepsShortVectors>
  static void populate(RewritePatternSet &patterns) {
    populateScalarizePatterns(patterns, KeepsShortVectors);
  }

  void runOnOperation() override {
    std::shared_ptr<SweepRules> rules = SweepRules::getCached(
        &getContext(), keepShortVectors ? populate<true> : populate<false>);
    for (FunctionOpInterface function : getDefinitions(getOperation())) {
      if (!rewriteInOrder(function, *rules))
        continue;
      // Most of the joined vectors have lost their users.
      eraseDeadCode(eraseUnreachableBlocks(function.getFunctionBody()));
      simplify(function);
    }
    retypeVariables(getOperation(), [](Type type) -> Type {
      auto vector = dyn_cast<VectorType>(type);
      if (!vector || isShort(vector))
        return type;
      return ArrayType::get(type.getContext(), vector.getNumElements(),
                            vector.getElementType());
    });
  }
};

} // namespace

void hlslres::populateSplitVectorPatterns(
    RewritePatternSet &patterns, std::function<bool(VectorType)> shouldSplit) {
  MLIRContext *context = patterns.getContext();
  patterns.add<SplitElementwise>(context, "scalarize-elementwise", shouldSplit);
  addFamily<SplitLaneMove, vector::ExtractOp, vector::InsertOp,
            vector::ShuffleOp, vector::BroadcastOp, vector::ToElementsOp,
            vector::BitCastOp>(patterns, "scalarize-lane-move", shouldSplit);
  addFamily<SplitVectorArithmetic, vector::FMAOp, vector::ReductionOp>(
      patterns, "scalarize-vector-arithmetic");
  addFamily<SplitVariableAccess, LoadOp, StoreOp>(
      patterns, "scalarize-variable-access", shouldSplit);
  patterns.add<SplitBlockArguments>(context, "scalarize-block-arguments",
                                    shouldSplit);
}

void hlslres::populateScalarizePatterns(RewritePatternSet &patterns,
                                        bool keepShortVectors) {
  populateSplitVectorPatterns(patterns, [=](VectorType type) {
    return !keepShortVectors || !isShort(type);
  });
}
