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

/// Registers the spirv dialect, the operations that we add to it, and the
/// pattern sets of these passes.
void registerSPIRVBackEnd(DialectRegistry &registry);

} // namespace mlir::hlslres

#endif // HLSLRES_CONVERSION_HLSLRESTOSPIRV_PASSES_H
