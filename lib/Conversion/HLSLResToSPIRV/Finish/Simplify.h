// Makes lowered code shorter.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_FINISH_SIMPLIFY_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_FINISH_SIMPLIFY_H

#include "Conversion/HLSLResToSPIRV/Emitter.h"

namespace mlir::hlslres::spirv_lowering {

struct Combiner {
  StringLiteral label;
  TypeID root;
  /// Returns a better value for the operation's result, or builds nothing and
  /// returns null.
  Value (*combine)(Emitter &e, Operation *op);
};

SmallVector<Combiner> getCombiners();

/// One sweep of the combiners, with value numbering; then erases dead code.
void simplify(Region &region);

} // namespace mlir::hlslres::spirv_lowering

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_FINISH_SIMPLIFY_H
