// Local rewrites of handles that are right for every target.

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::hlslres;

/// How many operations of a block one match may look at. This keeps
/// canonicalization linear; CSE and the passes have no such bound.
static constexpr unsigned searchLimit = 128;

namespace {

struct HandlePattern : OpInterfaceRewritePattern<HandleOpInterface> {
  HandlePattern(MLIRContext *context, StringRef label)
      : OpInterfaceRewritePattern(context) {
    setDebugName(label);
  }
};

struct EraseUnusedHandle : HandlePattern {
  using HandlePattern::HandlePattern;

  LogicalResult matchAndRewrite(HandleOpInterface op,
                                PatternRewriter &rewriter) const override {
    if (!op->use_empty())
      return rewriter.notifyMatchFailure(op, "the handle is used");
    rewriter.eraseOp(op);
    return success();
  }
};

struct MergeEqualHandles : HandlePattern {
  using HandlePattern::HandlePattern;

  static Operation *findEqual(Operation *op, Operation *from) {
    for (unsigned count = 0; from && count < searchLimit;
         ++count, from = from->getPrevNode())
      if (from->getName() == op->getName() &&
          OperationEquivalence::isEquivalentTo(
              op, from, OperationEquivalence::exactValueMatch, nullptr,
              OperationEquivalence::IgnoreLocations))
        return from;
    return nullptr;
  }

  LogicalResult matchAndRewrite(HandleOpInterface op,
                                PatternRewriter &rewriter) const override {
    // What precedes an op, and its region's entry block, dominate it.
    for (Operation *scope = op;
         scope && !scope->hasTrait<OpTrait::IsIsolatedFromAbove>();
         scope = scope->getParentOp()) {
      Operation *equal = findEqual(op, scope->getPrevNode());
      if (!equal && !scope->getBlock()->isEntryBlock())
        equal = findEqual(op, &scope->getParentRegion()->front().back());
      if (equal) {
        rewriter.replaceOp(op, equal);
        return success();
      }
    }
    return rewriter.notifyMatchFailure(op, "no equal handle comes before");
  }
};

struct AbsorbNonUniform : HandlePattern {
  using HandlePattern::HandlePattern;

  LogicalResult matchAndRewrite(HandleOpInterface op,
                                PatternRewriter &rewriter) const override {
    auto mark = op.getIndex() ? op.getIndex().getDefiningOp<NonUniformOp>()
                              : NonUniformOp();
    if (!mark)
      return rewriter.notifyMatchFailure(op, "the index is not marked");
    rewriter.modifyOpInPlace(op, [&] {
      op->setOperand(0, mark.getIndex());
      op.setNonUniform(true);
    });
    return success();
  }
};

struct UnmarkConstantIndex : HandlePattern {
  using HandlePattern::HandlePattern;

  LogicalResult matchAndRewrite(HandleOpInterface op,
                                PatternRewriter &rewriter) const override {
    if (!op.getNonUniform() ||
        (op.getIndex() && !matchPattern(op.getIndex(), m_Constant())))
      return rewriter.notifyMatchFailure(op, "no mark on a constant index");
    rewriter.modifyOpInPlace(op, [&] { op.setNonUniform(false); });
    return success();
  }
};

struct ForwardStoredHandle : OpRewritePattern<LoadOp> {
  explicit ForwardStoredHandle(MLIRContext *context)
      : OpRewritePattern(context) {
    setDebugName("forward-stored-handle");
  }

  /// What tells the variable behind `ref` from all others; null if unknown.
  static const void *identify(Value ref) {
    if (auto address = ref.getDefiningOp<AddressOfOp>())
      return address.getGlobalAttr().getAsOpaquePointer();
    return ref.getDefiningOp<VariableOp>().getOperation();
  }

  /// An op of this dialect can do so only through a reference, as a copy does.
  static bool mayWriteHandle(Operation *op) {
    auto refersToHandle = [](Type type) {
      auto ref = dyn_cast<RefType>(type);
      return ref && containsHandle(ref.getPointeeType());
    };
    if (isa_and_present<HLSLResDialect>(op->getDialect()) &&
        (isa<LoadOp>(op) ||
         llvm::none_of(op->getOperandTypes(), refersToHandle)))
      return false;
    return !isMemoryEffectFree(op);
  }

  static bool areDisjoint(ArrayRef<int64_t> lhs, ArrayRef<int64_t> rhs) {
    for (auto [left, right] : llvm::zip(lhs, rhs))
      if (left != right && ShapedType::isStatic(left) &&
          ShapedType::isStatic(right))
        return true;
    return false;
  }

  LogicalResult matchAndRewrite(LoadOp load,
                                PatternRewriter &rewriter) const override {
    const void *variable = identify(load.getRoot());
    if (!variable || load.getIsVolatile() || !isa<ResourceType>(load.getType()))
      return rewriter.notifyMatchFailure(load, "no plain load of a handle");

    Operation *op = load->getPrevNode();
    for (unsigned count = 0; op && count < searchLimit;
         ++count, op = op->getPrevNode()) {
      auto store = dyn_cast<StoreOp>(op);
      if (!store) {
        if (mayWriteHandle(op))
          break;
        continue;
      }
      const void *target = identify(store.getRoot());
      if (target == variable && store.getPath() == load.getPath()) {
        rewriter.replaceOp(load, store.getValue());
        return success();
      }
      if (!target || (target == variable && !areDisjoint(store.getStaticPath(),
                                                         load.getStaticPath())))
        break;
    }
    return rewriter.notifyMatchFailure(load, "the last store is not known");
  }
};

} // namespace

void hlslres::populateCanonicalizationPatterns(RewritePatternSet &patterns) {
  MLIRContext *context = patterns.getContext();
  patterns.add<EraseUnusedHandle>(context, "erase-unused-handle");
  patterns.add<MergeEqualHandles>(context, "merge-equal-handles");
  patterns.add<AbsorbNonUniform>(context, "absorb-non-uniform");
  patterns.add<UnmarkConstantIndex>(context, "unmark-constant-index");
  patterns.add<ForwardStoredHandle>(context);
}
