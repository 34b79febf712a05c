// Registers and applies sets of labelled patterns.

#include "HLSLRes/Dialect/HLSLRes/PatternSet.h"

#include "HLSLRes/Dialect/HLSLRes/Dialect.h"
#include "mlir/Rewrite/PatternApplicator.h"

using namespace mlir;
using namespace mlir::hlslres;

namespace {

struct AddPatternSet : DialectExtension<AddPatternSet, HLSLResDialect> {
  AddPatternSet(PatternSet set, void (*loadDialects)(MLIRContext *))
      : set(std::move(set)), loadDialects(loadDialects) {}

  void apply(MLIRContext *context, HLSLResDialect *dialect) const final {
    // A registry may be applied to one context more than once.
    if (llvm::any_of(dialect->getPatternSets(), [&](const PatternSet &other) {
          return other.name == set.name;
        }))
      return;
    dialect->addPatternSet(set);
    if (loadDialects)
      loadDialects(context);
  }

  PatternSet set;
  void (*loadDialects)(MLIRContext *);
};

struct ErasedOps : RewriterBase::ForwardingListener {
  using ForwardingListener::ForwardingListener;

  void notifyOperationErased(Operation *op) final {
    ForwardingListener::notifyOperationErased(op);
    ops.insert(op);
  }

  DenseSet<Operation *> ops;
};

} // namespace

void hlslres::registerPatternSet(DialectRegistry &registry, PatternSet set,
                                 void (*loadDialects)(MLIRContext *)) {
  // The registry keeps one extension per id and only compares ids, so the
  // hash of the name serves as one.
  static_assert(sizeof(TypeID) == sizeof(size_t));
  size_t key = size_t(llvm::hash_value(set.name)) << 4;
  registry.addExtension(
      TypeID::getFromOpaquePointer(reinterpret_cast<const void *>(key)),
      std::make_unique<AddPatternSet>(std::move(set), loadDialects));
}

LogicalResult hlslres::applyPatternsOnly(ModuleOp module,
                                         RewritePatternSet patterns,
                                         RewriterBase::Listener *listener) {
  FrozenRewritePatternSet frozen(std::move(patterns));
  PatternApplicator applicator(frozen);
  applicator.applyDefaultCostModel();

  // The greedy driver cannot be kept from erasing dead code.
  constexpr unsigned maxSweeps = 1000;
  for (unsigned sweep = 0; sweep < maxSweeps; ++sweep) {
    SmallVector<Operation *> ops;
    module.walk([&](Operation *op) { ops.push_back(op); });
    ErasedOps erased(listener);
    PatternRewriter rewriter(module.getContext());
    rewriter.setListener(&erased);
    bool changed = false;
    for (Operation *op : ops)
      if (!erased.ops.contains(op))
        changed |= succeeded(applicator.matchAndRewrite(op, rewriter));
    if (!changed)
      return success();
  }
  return module.emitError("the patterns still match after ")
         << maxSweeps << " sweeps";
}

PatternCache::Entry &PatternCache::find(MLIRContext *context,
                                        Populate populate) {
  size_t count = context->getRegisteredOperations().size();
  if (std::exchange(numOperations, count) != count)
    sets.clear();
  auto [entry, isNew] = sets.try_emplace(populate);
  if (isNew) {
    RewritePatternSet patterns(context);
    populate(patterns);
    entry->second.patterns = std::move(patterns);
  }
  return entry->second;
}

FrozenRewritePatternSet PatternCache::get(MLIRContext *context,
                                          Populate populate) {
  std::lock_guard guard(mutex);
  return find(context, populate).patterns;
}

PatternCache::Notes
PatternCache::getNotes(MLIRContext *context, Populate populate,
                       function_ref<Notes(FrozenRewritePatternSet)> make) {
  std::lock_guard guard(mutex);
  Entry &entry = find(context, populate);
  Notes &own = entry.notes[std::this_thread::get_id()];
  if (!own)
    own = make(entry.patterns);
  return own;
}
