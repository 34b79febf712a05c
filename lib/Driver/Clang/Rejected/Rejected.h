// Clang rejects some HLSL that DXC takes. These rewrite preprocessed source
// into what it accepts.

#ifndef HLSLRES_LIB_DRIVER_CLANG_REJECTED_REJECTED_H
#define HLSLRES_LIB_DRIVER_CLANG_REJECTED_REJECTED_H

#include "mlir/Support/LLVM.h"

#include <optional>
#include <string>

namespace mlir::hlslres {

/// The rewrites that cost time, and so wait until clang has failed without
/// them.
struct Workarounds {
  /// Turns on those that `errors` call for. Returns whether any is new.
  bool learnFrom(StringRef errors, StringRef clang);

  /// Clang takes only floats for a render target.
  bool hidesTargets = false;
  /// It takes only unsigned integers for a thread's ids.
  bool hidesThreadIds = false;
  /// The classes of `resources.h` stand in for its own.
  bool replacesResources = false;
  /// It wants an element type for `Buffer` and `RWBuffer`.
  bool completesBuffers = false;
  /// It wants a name for the struct of a `groupshared` variable.
  bool namesStructs = false;
};

/// Blanks the modifiers that clang rejects, and turns `SV_` into `_V_` in the
/// semantics that it does not know. The importer restores both from the
/// original text. Also renames the types that clang wants arguments for.
/// Every token keeps its place. Returns nothing if there is no change.
std::optional<std::string> hideFromClang(StringRef source,
                                         const Workarounds &workarounds);

/// Adds the words that the workarounds need, where they are not there yet. Line
/// markers keep the other tokens' places.
std::string addForClang(StringRef source, const Workarounds &workarounds);

/// If the entry point has `out` or `inout` parameters, gives its name to a
/// function that calls it and returns all outputs in one struct.
std::optional<std::string> returnOutputParameters(StringRef source,
                                                  StringRef entryPoint);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_CLANG_REJECTED_REJECTED_H
