// Erases what no effect depends on, in time linear in the function.

#include "ControlFlow.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace mlir::hlslres;

static void eraseUnusedOps(ArrayRef<Block *> blocks) {
  for (Block *block : llvm::reverse(blocks))
    for (Operation &op : llvm::make_early_inc_range(llvm::reverse(*block)))
      if (op.getNumResults() + op.getNumRegions() != 0 &&
          isOpTriviallyDead(&op))
        op.erase();
}

namespace {

/// A value can be used and still be dead only if a block argument leads to it,
/// so nothing else is looked at.
class ArgumentLiveness {
public:
  explicit ArgumentLiveness(ArrayRef<Block *> blocks) {
    for (Block *block : blocks.drop_front())
      if (!block->args_empty() &&
          llvm::all_of(block->getUsers(), llvm::IsaPred<BranchOpInterface>))
        suspects.insert_range(block->getArguments());

    SmallVector<Value> live;
    // NOLINTNEXTLINE(modernize-loop-convert): the loop adds suspects.
    for (size_t index = 0; index < suspects.size(); ++index)
      if (Value value = suspects[index]; !followUses(value))
        live.push_back(value);

    dead.insert_range(suspects);
    while (!live.empty()) {
      Value value = live.pop_back_val();
      if (!dead.erase(value))
        continue;
      if (Operation *op = value.getDefiningOp()) {
        llvm::append_range(live, op->getOperands());
        llvm::append_range(live, op->getResults());
      } else {
        forEachIncoming(cast<BlockArgument>(value),
                        [&](Operation *, Value in) { live.push_back(in); });
      }
    }
  }

  /// Returns whether anything was dead.
  bool erase(ArrayRef<Block *> blocks) {
    if (dead.empty())
      return false;
    SmallVector<Operation *> ops;
    for (Value value : suspects)
      if (auto result = dyn_cast<OpResult>(value);
          result && result.getResultNumber() == 0 && dead.contains(value))
        ops.push_back(result.getOwner());
    for (Operation *op : ops)
      op->dropAllReferences();
    for (Block *block : blocks)
      eraseArguments(block);
    for (Operation *op : ops)
      op->erase();
    return true;
  }

private:
  void eraseArguments(Block *block) {
    auto isDead = [&](BlockArgument argument) {
      return dead.contains(argument);
    };
    if (llvm::none_of(block->getArguments(), isDead))
      return;
    for (BlockOperand &edge : block->getUses()) {
      SmallVector<Value> kept;
      for (auto [argument, value] :
           llvm::zip_equal(block->getArguments(), getEdgeOperands(edge)))
        if (!isDead(argument))
          kept.push_back(value);
      getMutableEdgeOperands(edge).assign(kept);
    }
    block->eraseArguments(isDead);
  }

  /// Makes suspects of the values that `value` goes into. Fails instead if an
  /// effect or a branch depends on it directly.
  bool followUses(Value value) {
    SmallVector<Value> followers;
    for (OpOperand &use : value.getUses()) {
      Operation *user = use.getOwner();
      if (auto branch = dyn_cast<BranchOpInterface>(user)) {
        auto argument =
            branch.getSuccessorBlockArgument(use.getOperandNumber());
        if (!argument || !suspects.contains(*argument))
          return false;
      } else if (user->getNumRegions() != 0 || user->getNumResults() == 0 ||
                 !wouldOpBeTriviallyDead(user)) {
        return false;
      } else {
        llvm::append_range(followers, user->getResults());
      }
    }
    suspects.insert_range(followers);
    return true;
  }

  llvm::SetVector<Value> suspects;
  DenseSet<Value> dead;
};

} // namespace

void hlslres::eraseDeadCode(ArrayRef<Block *> blocks) {
  eraseUnusedOps(blocks);
  if (ArgumentLiveness(blocks).erase(blocks))
    eraseUnusedOps(blocks);
}
