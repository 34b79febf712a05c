// The tally dialect and its lowering.

#ifndef TALLY_TALLY_H
#define TALLY_TALLY_H

#include "HLSLRes/Dialect/HLSLRes/Ops.h"

#include "tally-dialect-decls.inc"

#define GET_OP_CLASSES
#include "tally-op-decls.inc"

namespace tally {

void populateLoweringPatterns(mlir::RewritePatternSet &patterns);

/// Lowers to hlslres, and tidies up with HLSLRes' patterns and upstream's.
mlir::LogicalResult lower(mlir::ModuleOp module);

} // namespace tally

#endif // TALLY_TALLY_H
