// Finds resources that share a register or a binding.

#ifndef HLSLRES_LIB_BINDINGS_CHECKS_OVERLAPS_H
#define HLSLRES_LIB_BINDINGS_CHECKS_OVERLAPS_H

#include "Bindings/Declarations.h"

namespace mlir::hlslres {

struct BoundRange {
  ResourceOp owner;
  Part part;
  Slot slot;
  /// 0 is unbounded.
  uint32_t size;
};

/// Reports each range that meets another, but for a texture and a sampler or
/// two views of a heap on one Vulkan binding. Fails if it reports an error.
LogicalResult reportOverlaps(MutableArrayRef<BoundRange> ranges,
                             DiagnosticSeverity severity, StringRef suffix);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_BINDINGS_CHECKS_OVERLAPS_H
