// The patterns behind the passes of Passes.h, for mixing with other sets.

#ifndef HLSLRES_TRANSFORMS_PATTERNS_H
#define HLSLRES_TRANSFORMS_PATTERNS_H

#include "HLSLRes/Analysis/SymbolUsers.h"

namespace mlir::hlslres {

/// Erases dead globals and marks resources without handles `unused`. `users`
/// must outlive the patterns and be the listener of the driver.
void populateDeadResourcePatterns(RewritePatternSet &patterns,
                                  const SymbolUsers &users);

/// Replaces the loads from a global that only ever holds one handle. `users` is
/// as above.
void populateForwardHandlePatterns(RewritePatternSet &patterns,
                                   const SymbolUsers &users);

/// Turns parts and copies of aggregates into accesses to their leaves.
void populateExpandAggregatePatterns(RewritePatternSet &patterns);

/// The local rewrites of hlslres-simplify, which count on folding between them.
void populatePeepholePatterns(RewritePatternSet &patterns);

/// Replaces branches around a little arithmetic by selects.
void populateFlattenBranchPatterns(RewritePatternSet &patterns);

/// Spells out the operations of `vector` and of `math` that no target has.
void populateExpandVectorPatterns(RewritePatternSet &patterns);
void populateExpandMathPatterns(RewritePatternSet &patterns);

/// Splits vector operations into scalar ones, as hlslres-scalarize does. They
/// give the least glue when definitions are rewritten before their uses.
void populateScalarizePatterns(RewritePatternSet &patterns,
                               bool keepShortVectors = false);

} // namespace mlir::hlslres

#endif // HLSLRES_TRANSFORMS_PATTERNS_H
