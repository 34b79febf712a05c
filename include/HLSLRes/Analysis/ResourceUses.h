// How a module uses each of its resources.

#ifndef HLSLRES_ANALYSIS_RESOURCEUSES_H
#define HLSLRES_ANALYSIS_RESOURCEUSES_H

#include "HLSLRes/Dialect/HLSLRes/Ops.h"

namespace mlir::hlslres {

struct ResourceUse {
  /// The operations that make a handle to the resource, in the module's order.
  SmallVector<HandleOpInterface, 1> handles;
  /// What the accesses do, together.
  Access access = Access::None;
  /// Whether a handle carries the non-uniform mark.
  bool isNonUniform = false;

  bool usesCounter() const {
    return bitEnumContainsAny(access, Access::Increment | Access::Decrement);
  }
};

/// Asks HandleOpInterface and ResourceAccessOpInterface, in one walk. The
/// answers are exact once handles are resolved. Until then, a handle that is
/// passed on counts for every access to a passed handle of its type.
class ResourceUses {
public:
  explicit ResourceUses(Operation *module);

  /// Every declaration, `unused` or not, in the module's order.
  ArrayRef<ResourceOp> getResources() const { return resources; }

  const ResourceUse &lookup(ResourceOp resource) const;

  /// Whether the entry point needs the resource bound. Outside a library, it
  /// needs all that are not `unused`.
  bool isNeededBy(EntryPointOp entryPoint, ResourceOp resource) const;

private:
  SmallVector<ResourceOp> resources;
  DenseMap<StringAttr, ResourceUse> uses;
  ResourceUse noUse;
};

} // namespace mlir::hlslres

#endif // HLSLRES_ANALYSIS_RESOURCEUSES_H
