// The passes of the SPIR-V back end.

#ifndef HLSLRES_CONVERSION_HLSLRESTOSPIRV_PASSES_H
#define HLSLRES_CONVERSION_HLSLRESTOSPIRV_PASSES_H

#include "HLSLRes/Analysis/Layout.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::hlslres {

#define GEN_PASS_DECL
#include "HLSLRes/Conversion/HLSLResToSPIRV/Passes.h.inc"

#define GEN_PASS_REGISTRATION
#include "HLSLRes/Conversion/HLSLResToSPIRV/Passes.h.inc"

/// Makes the labelled patterns of these passes available one by one.
void registerSPIRVPatternSets(DialectRegistry &registry);

} // namespace mlir::hlslres

#endif // HLSLRES_CONVERSION_HLSLRESTOSPIRV_PASSES_H
