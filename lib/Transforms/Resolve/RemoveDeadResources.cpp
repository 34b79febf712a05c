// Erases globals that nothing reads, and marks the resources left unused.

#include "Transforms/PassDetail.h"

#include "mlir/Rewrite/PatternApplicator.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_REMOVEDEADRESOURCESPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

namespace {

struct Reason {
  StringRef text;
  Operation *cause;
};

} // namespace

static std::optional<Reason> findReasonToKeep(GlobalOp global,
                                              const SymbolUsers &users) {
  if (!global.isPrivate())
    return Reason{"it is visible outside the module", global};
  for (Operation *address : users.getUsers(global.getSymNameAttr())) {
    if (!isa<AddressOfOp>(address))
      return Reason{"it escapes", address};
    for (Operation *user : address->getUsers()) {
      auto store = dyn_cast<StoreOp>(user);
      if (!store)
        return Reason{
            isa<LoadOp, AtomicOp>(user) ? "it is loaded" : "it escapes", user};
      if (store.getIsVolatile())
        return Reason{"it is stored volatile", user};
    }
  }
  return std::nullopt;
}

namespace {

struct EraseDeadGlobal : OpRewritePattern<GlobalOp> {
  EraseDeadGlobal(MLIRContext *context, const SymbolUsers &users)
      : OpRewritePattern(context), users(users) {
    setDebugName("erase-dead-global");
  }

  LogicalResult matchAndRewrite(GlobalOp global,
                                PatternRewriter &rewriter) const override {
    if (std::optional<Reason> reason = findReasonToKeep(global, users))
      return rewriter.notifyMatchFailure(global, reason->text);
    for (Operation *address : users.getUsers(global.getSymNameAttr())) {
      while (!address->use_empty())
        rewriter.eraseOp(*address->user_begin());
      rewriter.eraseOp(address);
    }
    rewriter.eraseOp(global);
    return success();
  }

  const SymbolUsers &users;
};

struct MarkUnusedResource : OpRewritePattern<ResourceOp> {
  MarkUnusedResource(MLIRContext *context, const SymbolUsers &users)
      : OpRewritePattern(context), users(users) {
    setDebugName("mark-unused-resource");
  }

  LogicalResult matchAndRewrite(ResourceOp resource,
                                PatternRewriter &rewriter) const override {
    if (resource.getUnused() || users.hasUsers(resource.getSymNameAttr()))
      return rewriter.notifyMatchFailure(resource, "marked already, or used");
    rewriter.modifyOpInPlace(resource, [&] { resource.setUnused(true); });
    return success();
  }

  const SymbolUsers &users;
};

/// Follows an erased op to what it may have been the last reason for, so that a
/// chain of dead globals costs no more than its length.
struct Consequences : RewriterBase::ForwardingListener {
  explicit Consequences(SymbolUsers &users) : ForwardingListener(&users) {}

  void notifyOperationErased(Operation *op) override {
    ForwardingListener::notifyOperationErased(op);
    erased.insert(op);
    for (Value operand : op->getOperands())
      if (Operation *definition = operand.getDefiningOp())
        suspects.push_back(definition);
  }

  DenseSet<Operation *> erased;
  SmallVector<Operation *> suspects;
};

struct RemoveDeadResources
    : hlslres::impl::RemoveDeadResourcesPassBase<RemoveDeadResources> {
  using Base::Base;

  void explain(ModuleOp module, const SymbolUsers &users) {
    for (auto global : module.getOps<GlobalOp>()) {
      Reason reason = *findReasonToKeep(global, users);
      InFlightDiagnostic remark = emitRemark(global.getLoc());
      remark << "global '" << global.getSymName()
             << "' is kept: " << reason.text;
      if (reason.cause != global)
        remark.attachNote(reason.cause->getLoc()) << "here";
    }
    for (auto resource : module.getOps<ResourceOp>()) {
      InFlightDiagnostic remark = emitRemark(resource.getLoc());
      remark << "resource '" << resource.getDisplayName() << "' is ";
      if (resource.getUnused()) {
        remark << "removed: nothing uses it";
        continue;
      }
      Operation *user = users.getUsers(resource.getSymNameAttr()).front();
      if (!user->use_empty())
        user = *user->user_begin();
      remark << "kept: it is used";
      remark.attachNote(user->getLoc())
          << "by '" << user->getName() << "' here";
    }
  }

  /// Returns how many were erased.
  unsigned eraseGlobals(ModuleOp module, SymbolUsers &users,
                        PatternApplicator &applicator) {
    Consequences consequences(users);
    PatternRewriter rewriter(&getContext());
    rewriter.setListener(&consequences);
    DenseMap<StringAttr, GlobalOp> globals;
    llvm::SetVector<Operation *> candidates;
    auto all = llvm::to_vector(module.getOps<GlobalOp>());
    for (GlobalOp global : llvm::reverse(all)) {
      globals[global.getSymNameAttr()] = global;
      candidates.insert(global);
    }

    unsigned numErased = 0;
    while (!candidates.empty()) {
      auto global = cast<GlobalOp>(candidates.pop_back_val());
      StringAttr name = global.getSymNameAttr();
      Location loc = global.getLoc();
      if (failed(applicator.matchAndRewrite(global, rewriter)))
        continue;
      if (remarks)
        emitRemark(loc) << "global '" << name.getValue()
                        << "' is removed: nothing reads it";
      ++numErased;
      globals.erase(name);
      while (!consequences.suspects.empty()) {
        Operation *op = consequences.suspects.pop_back_val();
        if (consequences.erased.contains(op))
          continue;
        if (auto address = dyn_cast<AddressOfOp>(op))
          if (GlobalOp other =
                  globals.lookup(address.getGlobalAttr().getAttr()))
            candidates.insert(other);
        if (isOpTriviallyDead(op))
          rewriter.eraseOp(op);
      }
    }
    return numErased;
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    unsigned numGlobals = 0, numResources = 0;
    // Values that went only to erased stores may keep each other alive through
    // block arguments, so look again after each round.
    while (true) {
      for (FunctionOpInterface function : getDefinitions(module))
        eraseDeadCode(eraseUnreachableBlocks(function.getFunctionBody()));
      SymbolUsers users(module);
      RewritePatternSet patterns(&getContext());
      populateDeadResourcePatterns(patterns, users);
      FrozenRewritePatternSet frozen(std::move(patterns));
      PatternApplicator applicator(frozen);
      applicator.applyDefaultCostModel();
      if (unsigned count = eraseGlobals(module, users, applicator)) {
        numGlobals += count;
        continue;
      }

      PatternRewriter rewriter(&getContext());
      for (auto resource : module.getOps<ResourceOp>())
        numResources +=
            succeeded(applicator.matchAndRewrite(resource, rewriter));
      if (remarks)
        explain(module, users);
      reportStatistics(getOperation(), getArgument(),
                       {{"globals-erased", numGlobals},
                        {"resources-removed", numResources}});
      return;
    }
  }
};

} // namespace

void hlslres::populateDeadResourcePatterns(RewritePatternSet &patterns,
                                           const SymbolUsers &users) {
  patterns.add<EraseDeadGlobal, MarkUnusedResource>(patterns.getContext(),
                                                    users);
}
