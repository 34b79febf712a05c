// Tidies the control flow graph. Nothing here makes two blocks that do the same
// into one, or two loops, since other lanes would then run together.

#include "Optimize.h"
#include "Utils/Flow/Prefetch.h"

using namespace mlir;
using namespace mlir::hlslres;

bool hlslres::forwardArguments(Block *block,
                               function_ref<bool(Block *, Block *)> dominates) {
  if (block->args_empty() ||
      !llvm::all_of(block->getUsers(), llvm::IsaPred<BranchOpInterface>))
    return false;
  auto edges = llvm::map_to_vector<4>(block->getUses(), [](BlockOperand &edge) {
    return getEdgeOperands(edge);
  });
  bool changed = false;
  // By a hash of what they are passed.
  llvm::SmallDenseMap<unsigned, BlockArgument> twins;
  for (BlockArgument argument : block->getArguments()) {
    if (argument.use_empty())
      continue;
    unsigned number = argument.getArgNumber();
    Value only, undefined;
    bool isOnly = true;
    llvm::hash_code hash(0);
    for (OperandRange passed : edges) {
      Value value = passed[number];
      hash = llvm::hash_combine(hash, value);
      if (value.getDefiningOp<ub::PoisonOp>()) {
        undefined = value;
      } else if (value != argument) {
        isOnly &= !only || only == value;
        only = value;
      }
    }
    if (!only)
      only = undefined;
    // An undefined value may be the other one, if that exists on every path.
    if (!isOnly || (only && undefined &&
                    (only.getParentBlock() == block ||
                     !dominates(only.getParentBlock(), block))))
      only = {};
    if (!only) {
      BlockArgument twin =
          twins.try_emplace(size_t(hash) >> 33, argument).first->second;
      if (twin == argument || llvm::any_of(edges, [&](OperandRange passed) {
            return passed[number] != passed[twin.getArgNumber()];
          }))
        continue;
      only = twin;
    }
    argument.replaceAllUsesWith(only);
    changed = true;
  }
  return changed;
}

/// The edge that a branch always takes, if there is one.
static std::optional<unsigned> findOnlyEdge(Operation *branch) {
  MutableArrayRef<BlockOperand> edges = branch->getBlockOperands();
  if (llvm::all_of(edges.drop_front(), [&](BlockOperand &edge) {
        return edge.get() == edges[0].get() &&
               llvm::equal(getEdgeOperands(edge), getEdgeOperands(edges[0]));
      }))
    return 0;

  std::optional<APInt> value = getInteger(branch->getOperand(0));
  if (!value)
    return std::nullopt;
  auto choice = dyn_cast<cf::SwitchOp>(branch);
  if (!choice)
    return value->isZero();
  for (auto [index, label] : llvm::enumerate(*choice.getCaseValues()))
    if (label == *value)
      return index + 1;
  return 0;
}

/// Cuts the edges that leave blocks which have lost their last predecessor, so
/// that one sweep sees a whole chain of constant branches through.
static void detachUnreachable(SmallVector<Block *> pending) {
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

bool hlslres::foldBranch(Block *block) {
  Operation *op = &block->back();
  if (!isa<cf::CondBranchOp, cf::SwitchOp>(op))
    return false;
  std::optional<unsigned> edge = findOnlyEdge(op);
  if (!edge)
    return false;
  OpBuilder builder(op);
  cf::BranchOp::create(builder, op->getLoc(), op->getSuccessor(*edge),
                       getEdgeOperands(op->getBlockOperands()[*edge]));
  SmallVector<Block *> successors(op->getSuccessors());
  op->erase();
  detachUnreachable(std::move(successors));
  return true;
}

/// Sends the edges to a block that only jumps straight to its target.
static bool skipIfEmpty(const FlowGraph &graph, unsigned number) {
  // Beyond this, the branches would grow by more than the block is worth.
  constexpr unsigned maxCopiedOperands = 8;
  Block *block = graph.getBlocks()[number];
  auto jump = dyn_cast<cf::BranchOp>(block->front());
  if (!jump || block->isEntryBlock() || block->use_empty() ||
      graph.isLoopHeader(number) || getLoopHint(jump))
    return false;
  Block *target = jump.getDest();
  // Lanes meet here before they start a loop's next round.
  if (!block->hasOneUse() && (graph.isLoopHeader(graph.getNumber(target)) ||
                              jump->getNumOperands() > maxCopiedOperands))
    return false;
  bool passesValues = !block->args_empty() || !target->args_empty();
  if (llvm::any_of(block->getArguments(),
                   [&](Value argument) {
                     return argument.isUsedOutsideOfBlock(block);
                   }) ||
      !llvm::all_of(block->getUsers(), [&](Operation *branch) {
        return isa<cf::BranchOp, cf::CondBranchOp>(branch) ||
               (isa<cf::SwitchOp>(branch) && !passesValues);
      }))
    return false;

  SmallVector<Block *> predecessors(block->getPredecessors());
  for (BlockOperand &edge : llvm::make_early_inc_range(block->getUses())) {
    if (passesValues) {
      OperandRange old = getEdgeOperands(edge);
      getMutableEdgeOperands(edge).assign(
          llvm::map_to_vector(jump.getDestOperands(), [&](Value value) {
            auto own = dyn_cast<BlockArgument>(value);
            return own && own.getOwner() == block ? old[own.getArgNumber()]
                                                  : value;
          }));
    }
    edge.set(target);
  }
  detachUnreachable({block});
  for (Block *predecessor : predecessors)
    if (isa<cf::CondBranchOp>(predecessor->back()))
      foldBranch(predecessor);
  return true;
}

bool hlslres::absorbSuccessor(Block *block) {
  auto jump = dyn_cast<cf::BranchOp>(block->back());
  if (!jump || jump.getDest() == block || !jump.getDest()->hasOneUse())
    return false;
  Block *next = jump.getDest();
  for (auto [argument, value] :
       llvm::zip_equal(next->getArguments(), jump.getDestOperands()))
    argument.replaceAllUsesWith(value);
  jump.erase();
  block->getOperations().splice(block->end(), next->getOperations());
  next->erase();
  return true;
}

/// The block's only predecessor, if that ends in a plain jump.
static Block *findOnlyJumpTo(Block *block) {
  return block->hasOneUse() && isa<cf::BranchOp>(*block->user_begin())
             ? block->user_begin()->getBlock()
             : nullptr;
}

bool hlslres::tidyBlocks(const FlowGraph &graph, bool *hasNewValues) {
  ArrayRef<Block *> blocks = graph.getBlocks();
  if (blocks.size() == 1)
    return false;
  bool changed = false;
  for (size_t index : llvm::reverse(llvm::seq(blocks.size()))) {
    prefetchAhead<BlockPart::Branch>(blocks, index, -1);
    changed |= skipIfEmpty(graph, index);
  }
  // Start only at the heads of chains, so that each op moves once.
  SmallVector<Block *> heads;
  for (auto [index, block] : llvm::enumerate(blocks)) {
    prefetchAhead<BlockPart::Branch>(blocks, index);
    Block *before = findOnlyJumpTo(block);
    if (before && !findOnlyJumpTo(before))
      heads.push_back(before);
    if (before && hasNewValues && !block->args_empty())
      *hasNewValues = true;
  }
  for (auto [index, block] : llvm::enumerate(heads)) {
    prefetchAhead(heads, index);
    while (absorbSuccessor(block))
      changed = true;
  }
  return changed;
}
