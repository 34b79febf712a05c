// Replaces loads from a global that only ever holds one handle.

#include "Transforms/PassDetail.h"

#include "mlir/IR/Matchers.h"
#include "mlir/Rewrite/PatternApplicator.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_FORWARDHANDLESPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

/// The op that makes `handle`, if it makes the same one wherever it runs.
static HandleOpInterface getInvariantHandle(Value handle) {
  auto op = handle.getDefiningOp<HandleOpInterface>();
  if (op && (!op.getIndex() || matchPattern(op.getIndex(), m_Constant())))
    return op;
  return {};
}

static bool areEqual(HandleOpInterface lhs, HandleOpInterface rhs) {
  return lhs && rhs && lhs.getResourceAttr() == rhs.getResourceAttr() &&
         (!lhs.getIndex() || getConstantIntValue(lhs.getIndex()) ==
                                 getConstantIntValue(rhs.getIndex()));
}

namespace {

/// A load that comes before the first store is undefined, so the store need not
/// dominate it.
struct ForwardOnlyHandle : OpRewritePattern<GlobalOp> {
  ForwardOnlyHandle(MLIRContext *context, const SymbolUsers &users)
      : OpRewritePattern(context), users(users) {
    setDebugName("forward-only-handle");
  }

  /// Only a library has an outside that can store to a public global.
  static bool isClosed(GlobalOp global) {
    return global.isPrivate() ||
           !global->getBlock()->getOps<EntryPointOp>().empty();
  }

  LogicalResult matchAndRewrite(GlobalOp global,
                                PatternRewriter &rewriter) const override {
    if (!containsHandle(global.getType()) || !isClosed(global))
      return rewriter.notifyMatchFailure(global, "no handle, or public");

    // By path; null where the stores differ.
    llvm::SmallDenseMap<Attribute, HandleOpInterface> stored;
    SmallVector<LoadOp> loads;
    for (Operation *address : users.getUsers(global.getSymNameAttr())) {
      if (!isa<AddressOfOp>(address))
        return rewriter.notifyMatchFailure(global, "it escapes");
      for (Operation *user : address->getUsers()) {
        if (auto load = dyn_cast<LoadOp>(user)) {
          loads.push_back(load);
          continue;
        }
        auto store = dyn_cast<StoreOp>(user);
        if (!store)
          return rewriter.notifyMatchFailure(global, "it escapes");
        if (!isa<ResourceType>(store.getValue().getType()))
          continue;
        if (!store.getIndices().empty())
          return rewriter.notifyMatchFailure(global, "a store's index varies");
        HandleOpInterface handle = getInvariantHandle(store.getValue());
        auto [entry, isNew] =
            stored.try_emplace(store.getStaticPathAttr(), handle);
        if (!isNew && !areEqual(entry->second, handle))
          entry->second = {};
      }
    }

    bool changed = false;
    for (LoadOp load : loads) {
      HandleOpInterface handle = stored.lookup(load.getStaticPathAttr());
      if (!handle || load.getIsVolatile())
        continue;
      rewriter.setInsertionPoint(load);
      IRMapping mapping;
      if (Value index = handle.getIndex())
        rewriter.clone(*index.getDefiningOp(), mapping);
      Operation *copy = rewriter.clone(*handle, mapping);
      copy->setLoc(load.getLoc());
      rewriter.replaceOp(load, copy);
      changed = true;
    }
    return success(changed);
  }

  const SymbolUsers &users;
};

struct ForwardHandles : hlslres::impl::ForwardHandlesPassBase<ForwardHandles> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (module.getOps<GlobalOp>().empty())
      return;
    SymbolUsers users(module);
    RewritePatternSet patterns(&getContext());
    populateForwardHandlePatterns(patterns, users);
    FrozenRewritePatternSet frozen(std::move(patterns));
    PatternApplicator applicator(frozen);
    applicator.applyDefaultCostModel();
    PatternRewriter rewriter(&getContext());
    rewriter.setListener(&users);
    unsigned numForwarded = 0;
    // A global can only be initialized from an earlier one.
    for (auto global : module.getOps<GlobalOp>())
      numForwarded += succeeded(applicator.matchAndRewrite(global, rewriter));
    reportStatistics(getOperation(), getArgument(),
                     {{"globals-forwarded", numForwarded}});
  }
};

} // namespace

void hlslres::populateForwardHandlePatterns(RewritePatternSet &patterns,
                                            const SymbolUsers &users) {
  patterns.add<ForwardOnlyHandle>(patterns.getContext(), users);
}
