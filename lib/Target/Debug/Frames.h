// Reads from a location where code stands, and through which calls it came.

#ifndef HLSLRES_LIB_TARGET_DEBUG_FRAMES_H
#define HLSLRES_LIB_TARGET_DEBUG_FRAMES_H

#include "mlir/IR/Location.h"

namespace mlir::hlslres {

struct SourceFrame {
  /// Null if the location names no line.
  FileLineColLoc place;
  /// For inlined code, the function's name around its declaration, and the
  /// call. Otherwise both are null.
  NameLoc function;
  LocationAttr caller;
};

/// Of several fused locations, the first counts. A call that does not name its
/// function stands for the code that it has brought.
inline SourceFrame getSourceFrame(Location location) {
  while (isa<FusedLoc, CallSiteLoc>(location)) {
    auto call = dyn_cast<CallSiteLoc>(location);
    auto fused = dyn_cast<FusedLoc>(call ? call.getCallee() : location);
    if (fused && fused.getLocations().empty())
      return {};
    auto function =
        fused ? dyn_cast_or_null<NameLoc>(fused.getMetadata()) : NameLoc();
    if (call && function)
      return {fused.getLocations().front()->findInstanceOf<FileLineColLoc>(),
              function, call.getCaller()};
    location = call ? call.getCaller() : fused.getLocations().front();
  }
  return {location->findInstanceOf<FileLineColLoc>(), {}, {}};
}

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_TARGET_DEBUG_FRAMES_H
