// Folds, applies the peepholes, merges equal operations and erases dead code.

#include "Optimize.h"
#include "Utils/Flow/Prefetch.h"
#include "Utils/Flow/ValueTable.h"
#include "Utils/Simplify/Sweep.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_SIMPLIFYPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

namespace {

class ShaderSweep final : public Sweep {
public:
  ShaderSweep(Region &body, SweepRules &rules) : Sweep(body, rules) {
    folds = true;
  }

  bool hasCutEdges = false;

private:
  Reach getReach(Operation *op, const Kind &kind) override {
    if (kind.isPure || isMemoryEffectFree(op)) {
      if (op->getNumOperands() == 0 && isa<AddressOfOp, HandleOpInterface>(op))
        return Reach::Function;
      // No target has a block argument or a variable that could carry an index.
      return isa<IndexType>(op->getResult(0).getType()) ? Reach::Stretch
                                                        : Reach::Below;
    }
    if (!hasSingleEffect<MemoryEffects::Read>(op))
      return Reach::Nowhere;
    return isConvergent(op) ? Reach::Stretch : Reach::Path;
  }

  bool endsStretch(Operation *op) override {
    return !isa<VariableOp, OutputStoreOp, cf::BranchOp, cf::CondBranchOp>(
               op) &&
           !isMemoryEffectFree(op);
  }

  // MLIR's folders spread poison over all that is computed from it.
  bool mayFoldConstants(Operation *op) override { return !readsUndefined(op); }

  void enter(Block *block) override {
    if (block->isEntryBlock())
      return;
    forwardArguments(block, [&](Block *above, Block *below) {
      return dominates(above, below);
    });
    if (!block->hasOneUse())
      return;
    BlockOperand &edge = *block->use_begin();
    unsigned number = edge.getOperandNumber();
    if (auto branch = dyn_cast<cf::CondBranchOp>(edge.getOwner()))
      learn(branch.getCondition(), number == 0, block);
    else if (auto choice = dyn_cast<cf::SwitchOp>(edge.getOwner());
             choice && number != 0 && !isConstant(choice.getFlag()))
      known[choice.getFlag()] = {
          block, choice.getCaseValues()->getValues<IntegerAttr>()[number - 1]};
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
             op->getNumSuccessors() ? 1 : op->getNumOperands())) {
      if (!isa<IntegerType, IndexType>(use.get().getType()))
        continue;
      if (auto fact = known.find(use.get());
          fact != known.end() && dominates(fact->second.first, op->getBlock()))
        use.set(getConstant(fact->second.second));
    }
  }

  void leave(Block *block) override {
    hasCutEdges |= !block->empty() && foldBranch(block);
  }

  ValueTable<std::pair<Block *, TypedAttr>> known;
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

/// Real code settles in two or three rounds; the bound keeps any code linear.
static constexpr unsigned maxRounds = 8;

/// Erases dead code and tidies the blocks. Returns whether that gave some
/// operation a new operand, which is all that calls for another sweep.
static bool settleGraph(Region &body, FlowGraph &graph) {
  bool hasNewValues = false;
  for (unsigned round = 0; round < maxRounds; ++round) {
    std::optional<Dominators> tree;
    auto dominates = [&](Block *above, Block *below) {
      return (tree ? *tree : tree.emplace(graph)).dominates(above, below);
    };
    for (unsigned number : llvm::seq(1U, graph.size())) {
      prefetchAhead(graph.getBlocks(), number);
      hasNewValues |= forwardArguments(graph.getBlocks()[number], dominates);
    }
    eraseDeadCode(graph.getBlocks());
    if (graph.size() == 1)
      break;
    bool changed = round == 0 && skipIdleLoops(graph);
    if (!changed && !tidyBlocks(graph, &hasNewValues))
      break;
    graph = FlowGraph::prune(body);
  }
  return hasNewValues;
}

void hlslres::simplify(FunctionOpInterface function, bool narrowsLanes) {
  std::shared_ptr<SweepRules> rules = SweepRules::getCached(
      function.getContext(), narrowsLanes ? populateNarrowingSimplifications
                                          : populateSimplifications);
  Region &body = function.getFunctionBody();
  FlowGraph graph = FlowGraph::prune(body);
  // These two see the whole function, so once is nearly always enough.
  if (narrowsLanes) {
    foldConstantArguments(graph.getBlocks());
    eraseDeadLanes(graph.getBlocks());
  }
  for (unsigned round = 0; round < maxRounds; ++round) {
    ShaderSweep sweep(body, *rules);
    sweep.run(graph);
    if (sweep.hasCutEdges)
      graph = FlowGraph::prune(body);
    if (!settleGraph(body, graph))
      break;
  }
}
