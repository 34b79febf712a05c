// A region's blocks and edges, copied into arrays of numbers.

#ifndef HLSLRES_LIB_UTILS_FLOW_FLOWGRAPH_H
#define HLSLRES_LIB_UTILS_FLOW_FLOWGRAPH_H

#include "mlir/IR/Region.h"

namespace mlir::hlslres {

/// Following an edge of the IR takes three loads that each wait for the last,
/// and a large function does not fit the processor's cache. So the analyses
/// work on this copy, which does not see later changes.
class FlowGraph {
public:
  static constexpr unsigned unreachable = ~0U;

  explicit FlowGraph(Region &region);
  /// Erases the region's unreachable blocks too.
  static FlowGraph prune(Region &region);

  /// The reachable blocks, each before its forward successors. A block's number
  /// is its place here.
  ArrayRef<Block *> getBlocks() const { return blocks; }
  unsigned size() const { return blocks.size(); }
  unsigned getNumber(Block *block) const;
  /// The reachable ones in rising order, once for each edge.
  ArrayRef<unsigned> getPredecessors(unsigned block) const {
    return ArrayRef(predecessors.data() + firstPredecessors[block],
                    predecessors.data() + firstPredecessors[block + 1]);
  }
  /// Whether an edge leads back to the block.
  bool isLoopHeader(unsigned block) const;
  /// For each block, the first of those that lie on a cycle with it, or itself.
  /// No edge leads to a lower rank.
  SmallVector<unsigned> getRanks() const;

private:
  friend class Dominators;

  /// A step of the depth-first search that ordered the blocks.
  struct Visit {
    unsigned block;
    /// The visit that led here.
    unsigned parent;
  };

  /// In the region's own order.
  SmallVector<Block *, 16> listed;
  llvm::SmallDenseMap<Block *, unsigned, 16> places;
  /// By place in `listed`.
  SmallVector<unsigned, 16> numbers;

  SmallVector<Block *, 16> blocks;
  SmallVector<Visit, 16> visits;
  SmallVector<unsigned, 16> firstPredecessors, predecessors;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_FLOW_FLOWGRAPH_H
