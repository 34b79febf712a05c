// Erases what no effect depends on, in time linear in the function.

#include "Utils/Flow/ControlFlow.h"

#include "OpFacts.h"
#include "Utils/Flow/Prefetch.h"
#include "Utils/Flow/ValueTable.h"

using namespace mlir;
using namespace mlir::hlslres;

static void eraseUnusedOps(Block *block, PureKinds &pure) {
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(*block)))
    if (op.getNumResults() + op.getNumRegions() != 0 && isUnused(&op) &&
        pure.isRemovable(&op))
      op.erase();
}

namespace {

/// A value can be used and still be dead only if a block argument leads to it.
/// From each, a search goes forward only until it finds one need for the value.
class ArgumentLiveness {
public:
  explicit ArgumentLiveness(PureKinds &pure) : pure(pure) {}

  /// Must see each block but the entry, from the last to the first. In that
  /// order, most searches end at their first step.
  void add(Block *block) {
    if (block->args_empty())
      return;
    if (llvm::all_of(block->getUsers(), llvm::IsaPred<BranchOpInterface>))
      blocks.push_back(block);
    else
      fixed.insert(block);
  }

  /// Returns whether anything was dead.
  bool eraseDead() {
    states.reserve(2 * blocks.size());
    for (auto [index, block] : llvm::enumerate(blocks)) {
      prefetchAhead<BlockPart::ArgumentUses>(blocks, index);
      for (BlockArgument argument : block->getArguments())
        search(argument);
    }
    if (dead.empty())
      return false;
    SmallVector<Operation *> ops;
    for (Value value : dead)
      if (Operation *op = value.getDefiningOp())
        ops.push_back(op);
    for (Operation *op : ops)
      op->dropAllReferences();
    // All edges first, since one may pass on another block's dead argument.
    for (Block *block : blocks)
      dropEdgeOperands(block);
    for (Block *block : blocks)
      block->eraseArguments([&](BlockArgument own) {
        assert((!isDead(own) || own.use_empty()) && "a dead argument is used");
        return isDead(own);
      });
    for (Operation *op : ops)
      op->erase();
    return true;
  }

private:
  bool isDead(Value value) const { return states.lookup(value) == deadState; }

  void dropEdgeOperands(Block *block) {
    if (llvm::none_of(block->getArguments(),
                      [&](Value argument) { return isDead(argument); }))
      return;
    for (BlockOperand &edge : block->getUses()) {
      SmallVector<Value> kept;
      for (auto [argument, value] :
           llvm::zip_equal(block->getArguments(), getEdgeOperands(edge)))
        if (!isDead(argument))
          kept.push_back(value);
      getMutableEdgeOperands(edge).assign(kept);
    }
  }

  /// What the use goes into; null if an effect or a branch depends on it.
  Value follow(OpOperand &use) {
    Operation *user = use.getOwner();
    if (user->getNumSuccessors() == 0)
      return user->getNumRegions() == 0 && user->getNumResults() == 1 &&
                     pure.isRemovable(user)
                 ? user->getResult(0)
                 : Value();
    // The blocks of inner regions keep their arguments.
    if (user->getParentRegion() != blocks.front()->getParent())
      return {};
    BlockArgument argument = getReceiver(use);
    return argument && !fixed.contains(argument.getOwner()) ? argument
                                                            : Value();
  }

  /// Tarjan's search for cycles. One that closes without a need is dead; at a
  /// need, all that is still open leads to it.
  void search(Value start) {
    if (states.contains(start))
      return;
    auto enter = [&](Value value) {
      open.push_back(value);
      states[value] = open.size();
      path.push_back({value.use_begin(), open.size(), open.size()});
    };
    for (enter(start); !path.empty();) {
      Step &step = path.back();
      if (step.next == Value::use_iterator()) {
        Step done = path.pop_back_val();
        if (done.lowest < done.own)
          path.back().lowest = std::min(path.back().lowest, done.lowest);
        else
          close(done.own - 1, deadState);
        continue;
      }
      Value next = follow(*step.next++);
      size_t state = next ? states.lookup(next) : liveState;
      if (state == 0) {
        enter(next);
      } else if (state == liveState) {
        close(0, liveState);
        path.clear();
      } else {
        step.lowest = std::min(step.lowest, state);
      }
    }
  }

  void close(size_t first, size_t state) {
    for (Value value : ArrayRef(open).drop_front(first)) {
      states[value] = state;
      if (state == deadState)
        dead.push_back(value);
    }
    open.truncate(first);
  }

  struct Step {
    Value::use_iterator next;
    /// Places in `open`, from 1: its own, and the first that it leads to.
    size_t own, lowest;
  };
  static constexpr size_t deadState = SIZE_MAX, liveState = SIZE_MAX - 1;

  PureKinds &pure;
  /// Those with arguments that may go, and those with an edge of unknown kind.
  SmallVector<Block *> blocks;
  DenseSet<Block *> fixed;
  /// One of those two, or the place in `open`.
  ValueTable<size_t> states;
  SmallVector<Value> open, dead;
  SmallVector<Step> path;
};

} // namespace

void hlslres::eraseDeadCode(ArrayRef<Block *> blocks) {
  PureKinds pure;
  ArgumentLiveness arguments(pure);
  for (size_t index : llvm::reverse(llvm::seq(blocks.size()))) {
    prefetchAhead(blocks, index, -1);
    eraseUnusedOps(blocks[index], pure);
    if (index != 0)
      arguments.add(blocks[index]);
  }
  if (!arguments.eraseDead())
    return;
  for (size_t index : llvm::reverse(llvm::seq(blocks.size()))) {
    prefetchAhead(blocks, index, -1);
    eraseUnusedOps(blocks[index], pure);
  }
}
