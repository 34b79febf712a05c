// Passes on hlslres that know no target.

#ifndef HLSLRES_TRANSFORMS_PASSES_H
#define HLSLRES_TRANSFORMS_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::hlslres {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "HLSLRes/Transforms/Passes.h.inc"

/// Runs hlslres-anchor-convergence before each of the manager's passes that is
/// not ours, and makes an `scf.while` of each counted loop around a convergent
/// operation whose lanes may run different numbers of rounds.
void protectConvergence(PassManager &pm);

/// Registers the patterns of the dialect and of these passes, by label.
void registerTransformPatternSets(DialectRegistry &registry);

/// Writes a line for each pattern and family in `context`: its label, its set,
/// and a pattern's families.
void listPatterns(MLIRContext *context, raw_ostream &stream);

} // namespace mlir::hlslres

#endif // HLSLRES_TRANSFORMS_PASSES_H
