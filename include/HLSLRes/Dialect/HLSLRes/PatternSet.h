// A family of labelled patterns that can be listed and applied one by one.

#ifndef HLSLRES_DIALECT_HLSLRES_PATTERNSET_H
#define HLSLRES_DIALECT_HLSLRES_PATTERNSET_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"

#include <functional>
#include <map>
#include <mutex>
#include <thread>

namespace mlir::hlslres {

/// Edits a freshly populated set, typically by dropping patterns.
using PatternSelector = llvm::function_ref<void(RewritePatternSet &)>;

struct PatternSet {
  /// Shown beside the labels; usually the pass that runs the set.
  std::string name;
  /// Populates the set for `module`, passes it to the selector, and applies
  /// what is left. Operations that no pattern takes must stay as they are.
  std::function<LogicalResult(ModuleOp module, PatternSelector select)> apply;
};

/// Keeps a context's frozen patterns, since freezing a large set takes as long
/// as applying it to a small shader.
class PatternCache {
public:
  using Populate = void (*)(RewritePatternSet &);
  FrozenRewritePatternSet get(MLIRContext *context, Populate populate);

  /// What the calling thread has worked out from those patterns. `make` runs
  /// once for each thread, and again whenever they are frozen anew.
  using Notes = std::shared_ptr<void>;
  Notes getNotes(MLIRContext *context, Populate populate,
                 function_ref<Notes(FrozenRewritePatternSet)> make);

private:
  struct Entry {
    FrozenRewritePatternSet patterns;
    std::map<std::thread::id, Notes> notes;
  };
  Entry &find(MLIRContext *context, Populate populate);

  std::mutex mutex;
  /// A pattern for a trait is frozen for the operations that exist by then.
  size_t numOperations = 0;
  DenseMap<Populate, Entry> sets;
};

/// Adds `set` to every context made from `registry` that loads hlslres.
/// `loadDialects` loads the dialects that the patterns create.
void registerPatternSet(DialectRegistry &registry, PatternSet set,
                        void (*loadDialects)(MLIRContext *) = nullptr);

/// Applies patterns until none matches, without folding or erasing dead code,
/// so that every change is a pattern's own.
LogicalResult applyPatternsOnly(ModuleOp module, RewritePatternSet patterns,
                                RewriterBase::Listener *listener = nullptr);

} // namespace mlir::hlslres

#endif // HLSLRES_DIALECT_HLSLRES_PATTERNSET_H
