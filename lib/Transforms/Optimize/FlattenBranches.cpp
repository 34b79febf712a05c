// Replaces branches around a little arithmetic by selects.

#include "Optimize.h"

#include "mlir/Rewrite/PatternApplicator.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_FLATTENBRANCHESPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

/// What lanes may compute in vain so that a branch goes, in simple operations
/// on scalars.
static constexpr unsigned maxWastedCost = 12;
static constexpr unsigned slowCost = 4;

/// Nothing if lanes that would have skipped the operation must not run it.
static std::optional<unsigned> getSpeculationCost(Operation &op) {
  if (auto load = dyn_cast<BufferLoadOp>(op)) {
    auto handle = load.getRoot().getDefiningOp<HandleOpInterface>();
    bool isSafe = isa<ConstantBufferType>(load.getRoot().getType()) && handle &&
                  !handle.getIndex() && load.getIndices().empty() &&
                  !load.getIsVolatile();
    return isSafe ? std::optional(1U) : std::nullopt;
  }
  if (op.getNumRegions() != 0 || op.getNumResults() == 0 || !isPure(&op))
    return std::nullopt;
  // Vulkan leaves a division by zero and an index out of range undefined.
  if (isa<arith::DivUIOp, arith::DivSIOp, arith::RemUIOp, arith::RemSIOp>(op)) {
    std::optional<APInt> divisor = getInteger(op.getOperand(1));
    return divisor && divisor->isStrictlyPositive() ? std::optional(slowCost)
                                                    : std::nullopt;
  }
  if (llvm::any_of(op.getOperandTypes(), llvm::IsaPred<IndexType>) ||
      (isa<InputLoadOp, HandleOpInterface>(op) && op.getNumOperands() != 0))
    return std::nullopt;
  if (op.hasTrait<OpTrait::ConstantLike>() ||
      isa<vector::ExtractOp, vector::InsertOp, vector::ShuffleOp,
          vector::FromElementsOp, vector::BroadcastOp, arith::BitcastOp>(op))
    return 0;
  bool isSlow =
      isa<arith::DivFOp, arith::RemFOp, SmoothstepOp, LengthOp, NormalizeOp,
          ReflectOp, RefractOp>(op) ||
      (isa<math::MathDialect>(op.getDialect()) &&
       !isa<math::AbsFOp, math::AbsIOp, math::FloorOp, math::CeilOp>(op));
  return (isSlow ? slowCost : 1) *
         std::max(getNumParts(op.getResult(0).getType()), 1U);
}

/// Adds what the block costs to `cost`. Fails if it cannot run ahead of the one
/// branch that leads to it.
static bool addCost(Block *block, unsigned &cost, unsigned limit) {
  if (!block->hasOneUse() || !block->args_empty())
    return false;
  for (Operation &op : block->without_terminator()) {
    std::optional<unsigned> own = getSpeculationCost(op);
    if (!own || (cost += *own) > limit)
      return false;
  }
  return true;
}

/// Adds the selects between two edges' operands to `cost`.
static bool addCost(ValueRange first, ValueRange second, unsigned &cost) {
  for (auto [left, right] : llvm::zip_equal(first, second)) {
    if (left == right)
      continue;
    if (!hlslres::detail::isNumeric(left.getType()))
      return false;
    ++cost;
  }
  return true;
}

static SmallVector<Value> selectEach(PatternRewriter &rewriter,
                                     cf::CondBranchOp branch, ValueRange ifTrue,
                                     ValueRange ifFalse) {
  SmallVector<Value> values;
  for (auto [left, right] : llvm::zip_equal(ifTrue, ifFalse))
    values.push_back(left == right ? left
                                   : arith::SelectOp::create(
                                         rewriter, branch.getLoc(),
                                         branch.getCondition(), left, right));
  return values;
}

static void runAhead(PatternRewriter &rewriter, Block *block,
                     Operation *branch) {
  while (&block->front() != &block->back())
    rewriter.moveOpBefore(&block->front(), branch);
}

namespace {

struct FlattenBranch : OpRewritePattern<cf::CondBranchOp> {
  explicit FlattenBranch(MLIRContext *context) : OpRewritePattern(context) {
    setDebugName("flatten-branch");
  }

  LogicalResult matchAndRewrite(cf::CondBranchOp branch,
                                PatternRewriter &rewriter) const override {
    std::optional<BranchHint> hint = getBranchHint(branch);
    if (hint == BranchHint::Branch ||
        branch.getCondition().getDefiningOp<ConvergenceGuardOp>())
      return rewriter.notifyMatchFailure(branch, "it must stay a branch");
    unsigned limit = hint ? UINT_MAX : maxWastedCost, cost = 0;
    SmallVector<Block *, 2> arms;
    SmallVector<BlockOperand *, 2> edges;
    for (BlockOperand &edge : branch->getBlockOperands()) {
      edges.push_back(&edge);
      auto jump = dyn_cast<cf::BranchOp>(edge.get()->back());
      if (!jump || !edge.get()->hasOneUse())
        continue;
      if (getLoopHint(jump) || !addCost(edge.get(), cost, limit))
        return rewriter.notifyMatchFailure(branch, "an arm cannot run ahead");
      arms.push_back(edge.get());
      edges.back() = &jump->getBlockOperands().front();
    }
    Block *join = edges[0]->get();
    if (join != edges[1]->get())
      return rewriter.notifyMatchFailure(branch, "the arms do not meet");
    OperandRange ifTrue = getEdgeOperands(*edges[0]),
                 ifFalse = getEdgeOperands(*edges[1]);
    // A select costs no more than the copy that a block argument needs.
    if (unsigned selects = 0; !addCost(ifTrue, ifFalse, selects))
      return rewriter.notifyMatchFailure(branch, "it chooses a handle");

    for (Block *arm : arms)
      runAhead(rewriter, arm, branch);
    cf::BranchOp::create(rewriter, branch.getLoc(), join,
                         selectEach(rewriter, branch, ifTrue, ifFalse));
    rewriter.eraseOp(branch);
    for (Block *arm : arms)
      rewriter.eraseBlock(arm);
    return success();
  }
};

/// `a && b` and `a || b`, where `b` is cheap.
struct JoinConditions : OpRewritePattern<cf::CondBranchOp> {
  explicit JoinConditions(MLIRContext *context) : OpRewritePattern(context) {
    setDebugName("join-conditions");
  }

  LogicalResult matchAndRewrite(cf::CondBranchOp first,
                                PatternRewriter &rewriter) const override {
    if (getBranchHint(first) == BranchHint::Branch ||
        first.getCondition().getDefiningOp<ConvergenceGuardOp>())
      return rewriter.notifyMatchFailure(first, "it must stay a branch");
    for (unsigned side : {0, 1}) {
      Block *block = first->getSuccessor(side);
      auto second = dyn_cast<cf::CondBranchOp>(block->back());
      if (!second || second == first ||
          second.getCondition().getDefiningOp<ConvergenceGuardOp>())
        continue;
      BlockOperand &exit = first->getBlockOperands()[1 - side];
      for (BlockOperand &shared : second->getBlockOperands()) {
        unsigned cost = 0;
        if (shared.get() == exit.get() &&
            addCost(getEdgeOperands(exit), getEdgeOperands(shared), cost) &&
            cost <= 1 && addCost(block, cost, maxWastedCost / 2)) {
          join(first, exit, shared, rewriter);
          return success();
        }
      }
    }
    return rewriter.notifyMatchFailure(first, "no cheap test shares its exit");
  }

  static void join(cf::CondBranchOp first, BlockOperand &exit,
                   BlockOperand &shared, PatternRewriter &rewriter) {
    auto second = cast<cf::CondBranchOp>(shared.getOwner());
    Block *block = second->getBlock();
    runAhead(rewriter, block, first);
    bool exitsIfTrue = exit.getOperandNumber() == 0;
    SmallVector<Value> passed = selectEach(
        rewriter, first, getEdgeOperands(exitsIfTrue ? exit : shared),
        getEdgeOperands(exitsIfTrue ? shared : exit));
    MathBuilder b(first, rewriter);
    Value condition = exit.getOperandNumber() == shared.getOperandNumber()
                          ? first.getCondition()
                          : b.invert(first.getCondition());
    condition = shared.getOperandNumber() == 0
                    ? b.either(condition, second.getCondition())
                    : b.both(condition, second.getCondition());
    rewriter.moveOpBefore(second, first);
    rewriter.modifyOpInPlace(second, [&] {
      second.getConditionMutable().assign(condition);
      getMutableEdgeOperands(shared).assign(passed);
    });
    rewriter.eraseOp(first);
    rewriter.eraseBlock(block);
  }
};

struct FlattenBranches
    : hlslres::impl::FlattenBranchesPassBase<FlattenBranches> {
  void runOnOperation() override {
    // Pulling in a longer block at each branch of a chain would be quadratic.
    constexpr unsigned maxAbsorbed = 64;
    FrozenRewritePatternSet patterns =
        getCachedPatterns(&getContext(), populateFlattenBranchPatterns);
    PatternApplicator applicator(patterns);
    applicator.applyDefaultCostModel();
    PatternRewriter rewriter(&getContext());
    unsigned numFlattened = 0;
    for (FunctionOpInterface function : getDefinitions(getOperation())) {
      // Inner branches come first, and a pattern erases only later blocks.
      SmallVector<Block *> blocks =
          eraseUnreachableBlocks(function.getFunctionBody());
      for (Block *block : llvm::reverse(blocks)) {
        while (
            isa<cf::CondBranchOp>(block->back()) &&
            succeeded(applicator.matchAndRewrite(&block->back(), rewriter))) {
          ++numFlattened;
          if (llvm::hasNItemsOrLess(*block->getSuccessor(0), maxAbsorbed))
            absorbSuccessor(block);
        }
      }
    }
    reportStatistics(getOperation(), getArgument(),
                     {{"branches-flattened", numFlattened}});
  }
};

} // namespace

void hlslres::populateFlattenBranchPatterns(RewritePatternSet &patterns) {
  patterns.add<FlattenBranch, JoinConditions>(patterns.getContext());
}
