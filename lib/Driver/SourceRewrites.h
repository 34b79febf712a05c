// Lets clang parse the HLSL that it does not know yet.

#ifndef HLSLRES_LIB_DRIVER_SOURCEREWRITES_H
#define HLSLRES_LIB_DRIVER_SOURCEREWRITES_H

#include "mlir/Support/LLVM.h"

#include <optional>
#include <string>

namespace mlir::hlslres {

/// Blanks the modifiers that clang rejects, and turns `SV_` into `_V_` in the
/// semantics that it does not know, `SV_Target` too if `hidesTargets`. The
/// importer restores both from the original text. Also renames the types that
/// clang wants arguments for. Every token keeps its place.
/// Returns nothing if the preprocessed `source` needs no change.
std::optional<std::string> hideFromClang(StringRef source, bool hidesTargets);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_SOURCEREWRITES_H
