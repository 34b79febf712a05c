// Moves the non-uniform mark from an index to the handles computed from it.

#include "Transforms/PassDetail.h"

#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/CallInterfaces.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_PROPAGATENONUNIFORMPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

namespace {

/// A marked reference stands for a variable that holds a marked value.
class Marks {
public:
  explicit Marks(ModuleOp module) : users(module) {}

  void spreadFrom(Value start) {
    mark(start);
    while (!pending.empty())
      for (OpOperand &use : pending.pop_back_val().getUses())
        follow(use);
  }

private:
  void mark(ValueRange values) {
    for (Value value : values)
      if (marked.insert(value).second)
        pending.push_back(value);
  }

  void markVariable(Value ref) {
    auto address = ref.getDefiningOp<AddressOfOp>();
    if (!address || marked.contains(ref))
      return mark(ref);
    for (Operation *user : users.getUsers(address.getGlobalAttr().getAttr()))
      mark(user->getResults());
  }

  void follow(OpOperand &use) {
    Operation *op = use.getOwner();
    unsigned number = use.getOperandNumber();
    if (auto handle = dyn_cast<HandleOpInterface>(op)) {
      handle.setNonUniform(!matchPattern(use.get(), m_Constant()));
    } else if (auto branch = dyn_cast<BranchOpInterface>(op)) {
      if (auto argument = branch.getSuccessorBlockArgument(number))
        mark(*argument);
    } else if (auto store = dyn_cast<StoreOp>(op)) {
      if (&use == &store.getValueMutable())
        markVariable(store.getRoot());
    } else if (auto call = dyn_cast<CallOpInterface>(op)) {
      auto callee = dyn_cast_or_null<FunctionOpInterface>(
          call.resolveCallableInTable(&symbols));
      if (callee && !callee.isExternal())
        mark(callee.getArgument(number));
    } else if (auto function = dyn_cast<FunctionOpInterface>(op->getParentOp());
               function && op->hasTrait<OpTrait::ReturnLike>()) {
      for (Operation *user : users.getUsers(function.getNameAttr()))
        if (isa<CallOpInterface>(user))
          mark(user->getResult(number));
    } else if (!isa<ResourceAccessOpInterface>(op) &&
               (isa<LoadOp>(op) || isMemoryEffectFree(op))) {
      mark(op->getResults());
    }
  }

  SymbolUsers users;
  SymbolTableCollection symbols;
  DenseSet<Value> marked;
  SmallVector<Value> pending;
};

struct PropagateNonUniform
    : hlslres::impl::PropagateNonUniformPassBase<PropagateNonUniform> {
  void runOnOperation() override {
    SmallVector<NonUniformOp> sources = findOps<NonUniformOp>(getOperation());
    if (sources.empty())
      return;
    Marks marks(getOperation());
    for (NonUniformOp op : sources)
      marks.spreadFrom(op);
    for (NonUniformOp op : sources) {
      op.replaceAllUsesWith(op.getIndex());
      op.erase();
    }
  }
};

} // namespace
