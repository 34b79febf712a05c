// Folds, applies the peepholes, merges equal operations and erases dead code.

#include "Optimize.h"
#include "Utils/Sweep.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_SIMPLIFYPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

namespace {

class ShaderSweep final : public Sweep {
public:
  using Sweep::Sweep;

  /// Whether the graph or a block argument changed.
  bool isGraphChanged = false;

private:
  Reach getReach(Operation *op) override {
    if (isMemoryEffectFree(op)) {
      if (isa<AddressOfOp, HandleOpInterface>(op) && op->getNumOperands() == 0)
        return Reach::Function;
      // No target has a block argument or a variable that could carry an index.
      return op->getResult(0).getType().isIndex() ? Reach::Stretch
                                                  : Reach::Below;
    }
    if (!hasSingleEffect<MemoryEffects::Read>(op))
      return Reach::Nowhere;
    return isConvergent(op) ? Reach::Stretch : Reach::Path;
  }

  bool endsStretch(Operation *op) override {
    return !isa<VariableOp, OutputStoreOp>(op) && !isMemoryEffectFree(op);
  }

  // MLIR's folders spread poison over all that is computed from it.
  bool mayFold(Operation *op) override { return !readsUndefined(op); }

  bool enter(Block *block) override {
    if (block->isEntryBlock())
      return true;
    // In a loop that has been cut off, a value may come to define itself.
    if (!reached.contains(block))
      return false;
    isGraphChanged |= forwardArguments(block, dominance);
    if (block->hasOneUse())
      if (auto branch = dyn_cast<cf::CondBranchOp>(*block->user_begin()))
        learn(branch.getCondition(), branch.getTrueDest() == block, block);
    return true;
  }

  /// Notes what holds in all that `block` dominates.
  void learn(Value condition, bool holds, Block *block) {
    if (condition.getDefiningOp<ConvergenceGuardOp>() || isConstant(condition))
      return;
    known[condition] = {block, BoolAttr::get(condition.getContext(), holds)};
    auto test = condition.getDefiningOp<arith::CmpIOp>();
    if (IntegerAttr value;
        test && !isConstant(test.getLhs()) &&
        matchPattern(test.getRhs(), m_Constant(&value)) &&
        test.getPredicate() ==
            (holds ? arith::CmpIPredicate::eq : arith::CmpIPredicate::ne))
      known[test.getLhs()] = {block, value};
  }

  void prepare(Operation *op) override {
    // An edge that passes the value itself may need no block argument.
    if (known.empty() || isa<cf::BranchOp>(op))
      return;
    for (OpOperand &use : op->getOpOperands().take_front(
             op->getNumSuccessors() ? 1 : op->getNumOperands()))
      if (auto fact = known.find(use.get());
          fact != known.end() &&
          dominance.dominates(fact->second.first, op->getBlock()))
        use.set(getConstant(fact->second.second));
  }

  void leave(Block *block) override {
    if (block->empty())
      return;
    isGraphChanged |= foldBranch(block);
    reached.insert_range(block->getSuccessors());
  }

  DenseSet<Block *> reached;
  DenseMap<Value, std::pair<Block *, TypedAttr>> known;
};

struct Simplify : hlslres::impl::SimplifyPassBase<Simplify> {
  using Base::Base;

  void runOnOperation() override {
    for (FunctionOpInterface function : getDefinitions(getOperation()))
      simplify(function, narrowLanes);
  }
};

} // namespace

void hlslres::populatePeepholePatterns(RewritePatternSet &patterns) {
  populateConstantPeepholes(patterns);
  populateIntegerPeepholes(patterns);
  populateFloatPeepholes(patterns);
  populateLogicPeepholes(patterns);
  populateLanePeepholes(patterns);
}

static void populateSimplifications(RewritePatternSet &patterns) {
  populatePeepholePatterns(patterns);
  populateCanonicalizationPatterns(patterns);
}

static void populateNarrowingSimplifications(RewritePatternSet &patterns) {
  populateSimplifications(patterns);
  populateLaneNarrowingPatterns(patterns);
}

void hlslres::simplify(FunctionOpInterface function, bool narrowsLanes) {
  FrozenRewritePatternSet patterns =
      function.getContext()
          ->getLoadedDialect<HLSLResDialect>()
          ->getFrozenPatterns(narrowsLanes ? populateNarrowingSimplifications
                                           : populateSimplifications);
  Region &body = function.getFunctionBody();
  // Real code settles in two or three rounds; the bound keeps any code linear.
  constexpr unsigned maxRounds = 8;
  eraseUnreachableBlocks(body);
  for (unsigned round = 0; round < maxRounds; ++round) {
    bool changed = false;
    {
      ShaderSweep sweep(body, patterns);
      sweep.run();
      changed = sweep.isGraphChanged;
    }
    SmallVector<Block *> blocks = eraseUnreachableBlocks(body);
    // These two see the whole function, so once is nearly always enough.
    if (narrowsLanes && round == 0) {
      changed |= foldConstantArguments(blocks);
      changed |= eraseDeadLanes(blocks);
    }
    eraseDeadCode(blocks);
    if (blocks.size() > 1 && skipIdleLoops(blocks)) {
      blocks = eraseUnreachableBlocks(body);
      changed = true;
    }
    if (tidyBlocks(blocks))
      eraseUnreachableBlocks(body);
    else if (!changed)
      break;
  }
}
