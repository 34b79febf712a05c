// Edits of a flat graph of spirv blocks that keep its meaning.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_FINISH_CONTROLFLOWGRAPH_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_FINISH_CONTROLFLOWGRAPH_H

#include "Utils/Flow/ControlFlow.h"

namespace mlir::hlslres::spirv_lowering {

/// What successor `index` of the terminator is passed.
inline OperandRange getEdgeArguments(Operation *terminator, unsigned index) {
  return getEdgeOperands(terminator->getBlockOperands()[index]);
}

/// Afterwards every block is reachable, every cycle has one entry, and two
/// edges between the same blocks pass the same values.
void normalizeGraph(Region &region);

/// Sends each value through a variable to the uses that it no longer dominates.
void repairDominance(Region &region);

/// Gives the function body structured control flow.
void structurize(Region &region);

} // namespace mlir::hlslres::spirv_lowering

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_FINISH_CONTROLFLOWGRAPH_H
