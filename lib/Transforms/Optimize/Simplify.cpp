// Folds, tidies the control flow graph, merges equal ops and erases dead code.

#include "Transforms/PassDetail.h"

#include "mlir/IR/Dominance.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/FoldUtils.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_SIMPLIFYPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

/// Replaces the arguments to which every edge passes one value.
static bool forwardArguments(Block *block) {
  bool changed = false;
  for (BlockArgument argument : block->getArguments()) {
    Value only;
    bool isOnly = !argument.use_empty();
    forEachIncoming(argument, [&](Operation *, Value incoming) {
      if (incoming == argument)
        return;
      isOnly &= incoming && (!only || only == incoming);
      only = incoming;
    });
    if (isOnly && only) {
      argument.replaceAllUsesWith(only);
      changed = true;
    }
  }
  return changed;
}

/// The edge that a branch always takes, if there is one.
static std::optional<unsigned> findOnlyEdge(BranchOpInterface branch) {
  auto getOperands = [&](unsigned edge) {
    return branch.getSuccessorOperands(edge).getForwardedOperands();
  };
  if (llvm::all_of(
          llvm::seq(1u, branch->getNumSuccessors()), [&](unsigned edge) {
            return branch->getSuccessor(edge) == branch->getSuccessor(0) &&
                   llvm::equal(getOperands(edge), getOperands(0));
          }))
    return 0;

  APInt value;
  if (!matchPattern(branch->getOperand(0), m_ConstantInt(&value)))
    return std::nullopt;
  auto choice = dyn_cast<cf::SwitchOp>(*branch);
  if (!choice)
    return value.isZero();
  for (auto [index, label] : llvm::enumerate(*choice.getCaseValues()))
    if (label == value)
      return index + 1;
  return 0;
}

static bool foldBranch(Block *block) {
  Operation *op = block->getTerminator();
  if (!isa<cf::CondBranchOp, cf::SwitchOp>(op))
    return false;
  auto branch = cast<BranchOpInterface>(op);
  std::optional<unsigned> edge = findOnlyEdge(branch);
  if (!edge)
    return false;
  OpBuilder builder(op);
  cf::BranchOp::create(
      builder, op->getLoc(), op->getSuccessor(*edge),
      branch.getSuccessorOperands(*edge).getForwardedOperands());
  op->erase();
  return true;
}

/// Removes a choice whose arms are empty and lead to one place with the same
/// values. Other empty blocks stay, since they may be where lanes reconverge.
static bool skipEmptyArms(Block *block) {
  Operation *op = block->getTerminator();
  if (!isa<cf::CondBranchOp, cf::SwitchOp>(op))
    return false;
  Block *target = nullptr;
  ValueRange values;
  for (unsigned edge : llvm::seq(op->getNumSuccessors())) {
    Block *next = op->getSuccessor(edge);
    ValueRange passed = cast<BranchOpInterface>(op)
                            .getSuccessorOperands(edge)
                            .getForwardedOperands();
    if (auto jump = dyn_cast<cf::BranchOp>(next->front());
        jump && next->args_empty() && next->getUniquePredecessor()) {
      next = jump.getDest();
      passed = jump.getDestOperands();
    }
    if (target && (next != target || !llvm::equal(passed, values)))
      return false;
    target = next;
    values = passed;
  }
  OpBuilder builder(op);
  cf::BranchOp::create(builder, op->getLoc(), target, values);
  op->erase();
  return true;
}

/// Pulls in the blocks that only `block` jumps to.
static bool absorbSuccessors(Block *block) {
  bool changed = false;
  while (auto jump = dyn_cast<cf::BranchOp>(block->getTerminator())) {
    Block *next = jump.getDest();
    if (next == block || !next->hasOneUse())
      break;
    for (auto [argument, value] :
         llvm::zip_equal(next->getArguments(), jump.getDestOperands()))
      argument.replaceAllUsesWith(value);
    jump.erase();
    block->getOperations().splice(block->end(), next->getOperations());
    next->erase();
    changed = true;
  }
  return changed;
}

/// Cuts the edges that leave blocks which have lost their last predecessor, so
/// that one sweep sees a whole chain of constant branches through.
static void detachIfUnreachable(Block *block) {
  SmallVector<Block *> pending{block};
  while (!pending.empty()) {
    Block *next = pending.pop_back_val();
    Operation *terminator = next->getTerminator();
    if (!next->hasNoPredecessors() || terminator->getNumSuccessors() == 0)
      continue;
    llvm::append_range(pending, terminator->getSuccessors());
    OpBuilder builder(terminator);
    ub::UnreachableOp::create(builder, terminator->getLoc());
    terminator->erase();
  }
}

static bool rewriteBranch(Block *block, bool (*rewrite)(Block *)) {
  if (block->getNumSuccessors() < 2 && isa<cf::BranchOp>(block->back()))
    return false;
  SmallVector<Block *> successors(block->getSuccessors());
  if (!rewrite(block))
    return false;
  llvm::for_each(successors, detachIfUnreachable);
  return true;
}

/// MLIR's folder crashes when it inserts poison into a constant vector.
static bool skipPoisonLane(Operation *op) {
  auto insert = dyn_cast<vector::InsertOp>(op);
  if (!insert || !insert.getValueToStore().getDefiningOp<ub::PoisonOp>())
    return false;
  insert.replaceAllUsesWith(insert.getDest());
  insert.erase();
  return true;
}

/// Returns whether the graph or a block argument changed.
static bool fold(MLIRContext *context, ArrayRef<Block *> blocks) {
  OperationFolder folder(context);
  bool changed = false;
  // In a loop that has been cut off, a value may come to define itself.
  DenseSet<Block *> reached(blocks.size());
  for (Block *block : blocks) {
    if (!block->isEntryBlock()) {
      if (!reached.contains(block))
        continue;
      changed |= forwardArguments(block);
    }
    block->walk([&](Operation *op) {
      Attribute constant;
      if (op->hasTrait<OpTrait::ConstantLike>() &&
          matchPattern(op, m_Constant(&constant)))
        folder.insertKnownConstant(op, constant);
      else if (!skipPoisonLane(op) && !dropAccessOutOfRange(op))
        (void)folder.tryToFold(op);
    });
    changed |= rewriteBranch(block, foldBranch);
    reached.insert_range(block->getSuccessors());
  }
  return changed;
}

/// Returns whether a choice went, which may leave its condition dead.
static bool tidyGraph(ArrayRef<Block *> blocks) {
  bool changed = false;
  for (Block *block : llvm::reverse(blocks))
    changed |= rewriteBranch(block, skipEmptyArms);
  // Start only at the heads of chains, so that each op moves once.
  SmallVector<Block *> heads;
  for (Block *block : blocks)
    if (!block->hasOneUse() || !isa<cf::BranchOp>(*block->user_begin()))
      heads.push_back(block);
  llvm::for_each(heads, absorbSuccessors);
  return changed;
}

void hlslres::simplify(FunctionOpInterface function) {
  Region &body = function.getFunctionBody();
  // Real code settles in two rounds; the bound keeps any code linear.
  constexpr unsigned maxRounds = 8;
  SmallVector<Block *> blocks = eraseUnreachableBlocks(body);
  for (unsigned round = 0; round < maxRounds; ++round) {
    bool changed = fold(function.getContext(), blocks);
    if (changed)
      blocks = eraseUnreachableBlocks(body);
    eraseDeadCode(blocks);
    if (!tidyGraph(blocks) && !changed)
      break;
    blocks = eraseUnreachableBlocks(body);
  }
  IRRewriter rewriter(function.getContext());
  DominanceInfo dominance;
  eliminateCommonSubExpressions(rewriter, dominance, function);
}

namespace {

struct Simplify : hlslres::impl::SimplifyPassBase<Simplify> {
  void runOnOperation() override {
    for (FunctionOpInterface function : getDefinitions(getOperation()))
      simplify(function);
  }
};

} // namespace
