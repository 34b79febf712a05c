// Decides where each block of a reducible graph goes in structured code.
//
// The tree is the dominator tree. A block with one way in is an arm of the
// branch before it. Any other is a join, and follows the construct that its
// dominator heads. A block that a loop leads to follows that loop.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_FINISH_BLOCKTREE_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_FINISH_BLOCKTREE_H

#include "mlir/IR/Region.h"

#include <deque>

namespace mlir::hlslres::spirv_lowering {

struct BlockNode {
  struct Edge {
    BlockNode *target;
    /// The terminator's first successor that leads there.
    unsigned index;
  };

  Block *block = nullptr;
  Operation *terminator = nullptr;
  /// Unique, and ascending along forward edges between blocks.
  unsigned number = 0;
  /// One for each distinct successor.
  SmallVector<Edge, 2> edges;
  unsigned numPredecessors = 0;

  /// Whether its code stands in the branch that leads to it.
  bool isArm = false;
  /// Whether some edge to it skips the end of another construct.
  bool isReachedByBreak = false;
  /// The operations in its subtree.
  size_t weight = 0;
  SmallVector<BlockNode *, 1> joins;

  // Only for the header of a loop.
  /// Stands for this block as the target of back edges.
  BlockNode *backEdge = nullptr;
  /// The block that ends every iteration, or `backEdge` if a new one must.
  BlockNode *continueTarget = nullptr;
  SmallVector<BlockNode *, 1> followers;
};

/// The entry comes first.
std::deque<BlockNode> buildBlockTree(Region &region);

} // namespace mlir::hlslres::spirv_lowering

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_FINISH_BLOCKTREE_H
