// Takes the fast math out of all that a `precise` value is computed from.

#include "Transforms/PassDetail.h"
#include "Utils/Math/MathBuilder.h"

#include "mlir/Interfaces/CallInterfaces.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_PROPAGATEPRECISEPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

namespace {

class PreciseSearch {
public:
  explicit PreciseSearch(ModuleOp module) : users(module) {}

  void run(ValueRange marked) {
    add(marked);
    while (!pending.empty()) {
      Value value = pending.pop_back_val();
      if (isa<RefType>(value.getType()))
        followMemory(value);
      if (auto argument = dyn_cast<BlockArgument>(value))
        follow(argument);
      else
        follow(value.getDefiningOp());
    }
  }

private:
  void add(ValueRange values) {
    for (Value value : values)
      if (seen.insert(value).second)
        pending.push_back(value);
  }

  void follow(Operation *op) {
    if (!followed.insert(op).second)
      return;
    op->walk([&](Operation *inner) {
      markPrecise(inner);
      add(inner->getOperands());
      if (auto call = dyn_cast<CallOpInterface>(inner))
        if (Operation *callee = call.resolveCallableInTable(&symbols))
          callee->walk([&](Operation *part) { add(part->getResults()); });
    });
  }

  void follow(BlockArgument argument) {
    Block *block = argument.getOwner();
    Operation *parent = block->getParentOp();
    if (!block->isEntryBlock()) {
      forEachIncoming(argument, [&](Operation *branch, Value passed) {
        add(passed ? ValueRange(passed) : ValueRange(branch->getOperands()));
      });
      followConditions(block);
    } else if (auto function = dyn_cast<FunctionOpInterface>(parent)) {
      for (Operation *caller : users.getUsers(function.getNameAttr()))
        add(caller->getOperands());
    } else {
      follow(parent);
    }
  }

  /// Whatever may be written to a variable, and whether it is.
  void followMemory(Value ref) {
    if (auto address = ref.getDefiningOp<AddressOfOp>();
        address && globals.insert(address.getGlobalAttr()).second)
      for (Operation *other : users.getUsers(address.getGlobalAttr().getAttr()))
        add(other->getResults());
    for (Operation *user : ref.getUsers()) {
      if (isa<LoadOp>(user))
        continue;
      follow(user);
      add(user->getResults());
      followConditions(user->getBlock());
    }
  }

  /// The conditions on the way to a block choose among values too.
  void followConditions(Block *first) {
    SmallVector<Block *> blocks{first};
    while (!blocks.empty()) {
      Block *block = blocks.pop_back_val();
      if (!reached.insert(block).second)
        continue;
      if (!isa<FunctionOpInterface>(block->getParentOp()))
        follow(block->getParentOp());
      for (Operation *branch : block->getUsers()) {
        if (branch->getNumSuccessors() > 1)
          add(branch->getOperands().take_front());
        blocks.push_back(branch->getBlock());
      }
    }
  }

  SymbolUsers users;
  SymbolTableCollection symbols;
  SmallVector<Value> pending;
  DenseSet<Value> seen;
  DenseSet<Operation *> followed;
  DenseSet<Block *> reached;
  DenseSet<Attribute> globals;
};

struct PropagatePrecise
    : hlslres::impl::PropagatePrecisePassBase<PropagatePrecise> {
  void runOnOperation() override { propagatePrecise(getOperation()); }
};

} // namespace

bool hlslres::propagatePrecise(ModuleOp module) {
  SmallVector<PreciseOp> marks = findOps<PreciseOp>(module);
  if (marks.empty())
    return false;
  PreciseSearch(module).run(llvm::map_to_vector(
      marks, [](PreciseOp mark) -> Value { return mark.getValue(); }));
  for (PreciseOp mark : marks) {
    mark.getResult().replaceAllUsesWith(mark.getValue());
    mark.erase();
  }
  return true;
}
