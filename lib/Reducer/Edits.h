// The ways to make a module smaller. They need not keep its meaning.

#ifndef HLSLRES_LIB_REDUCER_EDITS_H
#define HLSLRES_LIB_REDUCER_EDITS_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::hlslres::reducer {

/// Returns whether it changed anything. Each takes away an operation, an edge
/// or a block, and adds only constants and jumps, so repeating them ends.
using Edit = bool (*)(Operation *op, RewriterBase &rewriter);

/// The boldest come first.
ArrayRef<Edit> getEdits();

} // namespace mlir::hlslres::reducer

#endif // HLSLRES_LIB_REDUCER_EDITS_H
