// Which blocks lie on every path to which others.

#ifndef HLSLRES_LIB_UTILS_FLOW_DOMINATORS_H
#define HLSLRES_LIB_UTILS_FLOW_DOMINATORS_H

#include "FlowGraph.h"

namespace mlir::hlslres {

/// The dominator tree in arrays. The optimiser builds one for every sweep, and
/// MLIR's allocates and hashes a node for each block.
class Dominators {
public:
  explicit Dominators(const FlowGraph &graph);

  const FlowGraph &getGraph() const { return graph; }
  /// The entry block is its own.
  unsigned getParent(unsigned block) const { return nodes[block].parent; }

  bool dominates(unsigned above, unsigned below) const {
    return nodes[below].first - nodes[above].first < nodes[above].size;
  }
  /// Any block dominates an unreachable one.
  bool dominates(Block *above, Block *below) const;

  /// Walks the tree so that a block comes after all that branch forward to it.
  /// `leave` follows the blocks that one dominates. Both may remove edges.
  void walk(function_ref<void(unsigned number, Block *)> enter,
            function_ref<void()> leave = nullptr) const;

private:
  void findParents();

  /// A block's subtree takes `size` places in the walk, from `first`.
  struct Node {
    unsigned parent = 0, first = 0, size = 1;
  };

  const FlowGraph &graph;
  SmallVector<Node, 16> nodes;
};

/// Finds where paths meet.
class Joins {
public:
  explicit Joins(const Dominators &dominators);

  /// The blocks where a path through one of `sources` meets one that need not
  /// pass it. The search ends at those that are not `isWanted`.
  SmallVector<unsigned> find(ArrayRef<unsigned> sources,
                             function_ref<bool(unsigned)> isWanted) const;

private:
  std::vector<SmallVector<unsigned, 2>> frontiers;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_FLOW_DOMINATORS_H
