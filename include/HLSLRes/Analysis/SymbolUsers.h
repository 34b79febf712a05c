// Which operations name each symbol of a module.

#ifndef HLSLRES_ANALYSIS_SYMBOLUSERS_H
#define HLSLRES_ANALYSIS_SYMBOLUSERS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::hlslres {

/// Calls `visit` for each symbol that `op` itself names.
void forEachSymbol(Operation *op, function_ref<void(StringAttr)> visit);

/// Built in one walk. It stays right while it is the rewriter's listener, so
/// that patterns need not walk the module on each match.
class SymbolUsers : public RewriterBase::Listener {
public:
  explicit SymbolUsers(ModuleOp module);

  bool hasUsers(StringAttr symbol) const;

  /// In the order in which they were found.
  SmallVector<Operation *> getUsers(StringAttr symbol) const;

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override;
  void notifyOperationModified(Operation *op) override;
  void notifyOperationErased(Operation *op) override;

private:
  void add(Operation *op);

  /// Each user with its rank.
  DenseMap<StringAttr, llvm::SmallDenseMap<Operation *, unsigned, 2>> users;
  DenseMap<Operation *, SmallVector<StringAttr, 1>> symbols;
  unsigned nextRank = 0;
};

} // namespace mlir::hlslres

#endif // HLSLRES_ANALYSIS_SYMBOLUSERS_H
