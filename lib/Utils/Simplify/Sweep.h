// The one driver behind every simplification.

#ifndef HLSLRES_LIB_UTILS_SIMPLIFY_SWEEP_H
#define HLSLRES_LIB_UTILS_SIMPLIFY_SWEEP_H

#include "Computations.h"
#include "Utils/Flow/Dominators.h"
#include "mlir/Transforms/FoldUtils.h"

namespace mlir::hlslres {

/// Visits each operation once, after those that it uses. It merges the
/// operation with an equal one, or else folds it, or else offers it to the
/// patterns, and visits what they make at once. A pattern may change only its
/// own operation, and adds no block. Of two equal operations on the two ways
/// from a branch, one moves in front of it.
class Sweep : RewriterBase::Listener {
public:
  /// How far an operation's results can stand for those of an equal one.
  enum class Reach {
    Nowhere,
    /// Up to the end of its block, or to what `endsStretch`.
    Stretch,
    /// As that, and on into the blocks that have no other way in.
    Path,
    /// Wherever it dominates.
    Below,
    /// It needs no operand, and so moves to the entry block.
    Function
  };

  Sweep(Region &body, SweepRules &rules);
  ~Sweep() override = default;
  /// `graph` is that of the body.
  void run(const FlowGraph &graph) { visit(graph); }

protected:
  using Kind = SweepRules::Kind;

  virtual Reach getReach(Operation *op, const Kind &kind) = 0;
  virtual bool endsStretch(Operation *op) = 0;
  /// May replace operands, by constants from `getConstant`.
  virtual void prepare(Operation *) {}
  /// Asked only of an operation with a constant operand.
  virtual bool mayFoldConstants(Operation *) { return true; }
  virtual void enter(Block *) {}
  /// May cut all of the block's edges but one. The sweep skips the blocks that
  /// it then no longer reaches.
  virtual void leave(Block *) {}

  Value getConstant(TypedAttr value);
  /// As the graph was before the sweep.
  bool dominates(Block *above, Block *below) const;

  bool folds = false;

private:
  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) override;
  void notifyOperationErased(Operation *op) override;
  void visit(const FlowGraph &graph);
  void visit(Operation *op, unsigned depth);
  bool fold(Operation *op, const Kind &kind);
  bool reuse(const Computations::Key &key, Reach reach);
  void remember(const Computations::Key &key, Reach reach);
  void eraseOrphans();

  Region &body;
  SweepRules &rules;
  PatternRewriter rewriter;
  OperationFolder folder;
  /// In a walk of the dominator tree, only the latest of equal operations can
  /// dominate what follows.
  Computations latest;
  unsigned stretch = 0, numStretches = 0;
  /// Of the region being visited, and of those around it.
  llvm::SmallDenseMap<Region *, const Dominators *> trees;
  SmallVector<Operation *> made;
  /// They have lost a user. Patterns that count users must not see dead ones.
  llvm::SmallSetVector<Operation *, 8> orphans;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_SIMPLIFY_SWEEP_H
