// Registers everything that HLSLRes offers.

#ifndef HLSLRES_INITALL_H
#define HLSLRES_INITALL_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::hlslres {

/// Adds our dialects, and the upstream ones that our modules hold before and
/// after lowering.
void registerDialects(DialectRegistry &registry);

/// Adds the upstream dialects that a `gpu.module` may hold beside those.
void registerKernelDialects(DialectRegistry &registry);

/// Makes each of our labelled patterns available to hlslres-apply-pattern.
void registerPatternSets(DialectRegistry &registry);

/// Adds our passes and pipelines to MLIR's global registry.
void registerPasses();

} // namespace mlir::hlslres

#endif // HLSLRES_INITALL_H
