// What hlslres-opt and hlslres-reduce both offer.

#ifndef HLSLRES_TOOLS_REGISTRATION_H
#define HLSLRES_TOOLS_REGISTRATION_H

#include "HLSLRes/InitAll.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"

namespace mlir::hlslres {

/// Adds all of MLIR's dialects and passes, and those of our compiler.
inline void registerWithUpstream(DialectRegistry &registry) {
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerAllPasses();
  registerDialects(registry);
  registerPatternSets(registry);
  registerPasses();
}

} // namespace mlir::hlslres

#endif // HLSLRES_TOOLS_REGISTRATION_H
