// Structured control flow, as planned before its branches are built.
//
// SPIR-V lets a branch end the innermost selection, break out of the innermost
// switch or loop, or continue that loop. An edge that must go further lands at
// one of those places first, with a selector that says where it is bound.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_FINISH_STRUCTUREPLAN_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_FINISH_STRUCTUREPLAN_H

#include "BlockTree.h"

namespace mlir::hlslres::spirv_lowering {

struct Landing;

/// Control on its way to a block of the original graph.
struct Route {
  /// Null for several, which the selector of `from` tells apart.
  BlockNode *target = nullptr;
  /// Where it landed last. If null, it starts at this successor of
  /// `terminator`.
  Landing *from = nullptr;
  Operation *terminator = nullptr;
  unsigned index = 0;
  /// Whether it goes on in a block of its own, instead of branching away.
  bool staysHere = false;
};

/// A new block at which routes meet: a merge block, a continue target or the
/// header of a loop.
struct Landing {
  Block *block = nullptr;
  /// The target whose arguments arrive as arguments. Others use variables.
  BlockNode *primary = nullptr;
  /// Whether the primary's code follows, and takes its arguments from here.
  bool startsPrimary = false;
  SmallVector<Route, 2> incoming;
  unsigned numTargets = 0;

  // Set when the branches are built.
  /// With two targets it may be a bool: whether the primary is meant.
  Value selector;
  SmallVector<Value, 2> arguments;
};

struct Condition {
  /// The original branch; if null, whether `landing` was reached for `target`.
  Operation *terminator = nullptr;
  Landing *landing = nullptr;
  BlockNode *target = nullptr;
};

/// The terminator of a new block.
struct Exit {
  enum Kind { Unreachable, Branch, Conditional, Switch, SwitchWithoutCases };
  struct Edge {
    Block *block = nullptr;
    /// Null if the edge passes nothing.
    Landing *landing = nullptr;
    Route route;
  };

  Kind kind;
  Block *block;
  Location location;
  Condition condition;
  SmallVector<Edge, 2> edges;
  Operation *op = nullptr;
  /// The source's hint for the construct that it heads, if any.
  Attribute control = {};
};

/// A selection or loop. It holds the blocks between its header and its merge.
struct Construct {
  Exit *header;
  Block *merge;
  bool isLoop;
  /// Whether a `break` or `continue` leaves it.
  bool isLeft;
};

struct StructurePlan {
  std::deque<BlockNode> nodes;
  /// Each after those that its routes come from, back edges aside.
  SmallVector<Landing *> landings;
  std::deque<Landing> landingStorage;
  std::deque<Exit> exits;
  /// Inner ones first.
  SmallVector<Construct> constructs;
  /// Blocks that some route reaches only through another's landing.
  DenseSet<Block *> passedInVariables;
};

/// Moves the operations of `plan.nodes` to new blocks at the end of `region`.
/// The old branches stay among them, and the old blocks stay empty.
void planStructure(Region &region, StructurePlan &plan);

/// Turns each construct that no branch leaves into a stock region operation,
/// and marks the header and merge block of the others.
void nestConstructs(Region &region, ArrayRef<Construct> constructs);

} // namespace mlir::hlslres::spirv_lowering

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_FINISH_STRUCTUREPLAN_H
