// Edits of a flat graph of spirv blocks that keep its meaning.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_FINISH_CONTROLFLOWGRAPH_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_FINISH_CONTROLFLOWGRAPH_H

#include "mlir/IR/Region.h"

namespace mlir::hlslres::spirv_lowering {

/// The blocks that the entry reaches, each before its forward successors.
SmallVector<Block *> getReversePostOrder(Region &region);

/// What successor `index` of the terminator is passed.
OperandRange getEdgeArguments(Operation *terminator, unsigned index);

void eraseUnreachableBlocks(Region &region);

/// Afterwards every block is reachable, every cycle has one entry, and two
/// edges between the same blocks pass the same values.
void normalizeGraph(Region &region);

/// Sends each value through a variable to the uses that it no longer dominates.
void repairDominance(Region &region);

/// Gives the function body structured control flow.
void structurize(Region &region);

} // namespace mlir::hlslres::spirv_lowering

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_FINISH_CONTROLFLOWGRAPH_H
