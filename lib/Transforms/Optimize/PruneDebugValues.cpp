// Keeps the descriptions of variables from holding dead code alive.

#include "Optimize.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_PRUNEDEBUGVALUESPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

namespace {

/// The values and branches that an effect or a result depends on.
class NeededCode {
public:
  explicit NeededCode(Region &body) {
    findControllers(body);
    body.walk([&](Operation *op) {
      if (!isa<DebugValueOp, BranchOpInterface>(op) &&
          !wouldOpBeTriviallyDead(op))
        needOperands(op, op->getOperands());
    });
    while (!pending.empty())
      follow(pending.pop_back_val());
  }

  /// Whether the branches that lead to the block are all needed.
  bool keeps(Block *block) const {
    return llvm::all_of(controllers.lookup(block), [&](Block *controller) {
      return needed.contains(controller);
    });
  }

  /// Whether the value is there anyway, or costs no more than a lane's move.
  bool offers(Value value) const {
    Operation *op = value.getDefiningOp();
    if (isa_and_present<ub::PoisonOp>(op))
      return false;
    if (needed.contains(value))
      return true;
    if (isa_and_present<vector::ExtractOp>(op))
      return llvm::all_of(op->getOperands(),
                          [&](Value operand) { return offers(operand); });
    // Another width may need a feature of the device.
    Type scalar = getElementTypeOrSelf(value);
    return isConstant(value) && scalar.isIntOrFloat() &&
           llvm::is_contained({1U, 32U}, scalar.getIntOrFloatBitWidth());
  }

private:
  /// A block stands for the choice of its branch.
  using Need = llvm::PointerUnion<Value, Block *>;

  void findControllers(Region &body) {
    if (body.hasOneBlock())
      return;
    PostDominanceInfo dominance;
    auto &tree = dominance.getDomTree(&body);
    for (Block &block : body)
      if (block.getNumSuccessors() > 1)
        for (Block *successor : block.getSuccessors())
          for (auto *node = tree.getNode(successor);
               node && node != tree.getNode(&block)->getIDom();
               node = node->getIDom())
            controllers[node->getBlock()].push_back(&block);
  }

  void need(Need item) {
    if (needed.insert(item).second)
      pending.push_back(item);
  }

  void needOperands(Operation *op, ValueRange operands) {
    for (Value operand : operands)
      need(operand);
    if (auto found = controllers.find(op->getBlock());
        found != controllers.end() && entered.insert(op->getBlock()).second)
      for (Block *controller : found->second)
        need(controller);
  }

  void follow(Need item) {
    if (auto *block = dyn_cast<Block *>(item))
      return needOperands(&block->back(),
                          block->back().getOperands().take_front(
                              block->getNumSuccessors() > 1));
    auto value = cast<Value>(item);
    if (Operation *op = value.getDefiningOp())
      return needOperands(op, op->getOperands());
    forEachIncoming(cast<BlockArgument>(value),
                    [&](Operation *branch, Value incoming) {
                      need(incoming);
                      need(branch->getBlock());
                    });
  }

  /// The blocks whose branches decide whether a block runs.
  DenseMap<Block *, SmallVector<Block *, 1>> controllers;
  DenseSet<Need> needed;
  DenseSet<Block *> entered;
  SmallVector<Need> pending;
};

struct PruneDebugValues
    : hlslres::impl::PruneDebugValuesPassBase<PruneDebugValues> {
  void runOnOperation() override {
    for (FunctionOpInterface function : getDefinitions(getOperation())) {
      NeededCode code(function.getFunctionBody());
      for (Block &block : function.getFunctionBody())
        prune(block, code);
    }
  }

  static void prune(Block &block, const NeededCode &code) {
    bool isKept = code.keeps(&block);
    // By the variable and the path, in one call of the function.
    DenseMap<std::pair<Attribute, Attribute>, DebugValueOp> last;
    auto getCall = [](DebugValueOp op) {
      auto call = dyn_cast<CallSiteLoc>(op.getLoc());
      return call ? LocationAttr(call.getCaller()) : LocationAttr();
    };
    for (auto op : llvm::make_early_inc_range(block.getOps<DebugValueOp>())) {
      if (op.getValue() && !code.offers(op.getValue()))
        op.getValueMutable().clear();
      DebugValueOp &before = last[{op.getVariable(), op.getPathAttr()}];
      if (!isKept || (before && before.getValue() == op.getValue() &&
                      getCall(before) == getCall(op)))
        op.erase();
      else
        before = op;
    }
  }
};

} // namespace
