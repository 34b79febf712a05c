// The passes between hlslres and a module that the DXIL writer can encode.

#ifndef HLSLRES_CONVERSION_HLSLRESTODXIL_PASSES_H
#define HLSLRES_CONVERSION_HLSLRESTODXIL_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir {
class RewritePatternSet;
} // namespace mlir

namespace mlir::hlslres {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h.inc"

/// The patterns of `dxil-expand-math`. What they make needs no more expanding.
void populateDXILExpandMathPatterns(RewritePatternSet &patterns);

/// The patterns of `dxil-remove-undef`.
void populateDXILRemoveUndefPatterns(RewritePatternSet &patterns);

/// Makes these and the conversion's patterns available one by one.
void registerDXILPatternSets(DialectRegistry &registry);

} // namespace mlir::hlslres

#endif // HLSLRES_CONVERSION_HLSLRESTODXIL_PASSES_H
