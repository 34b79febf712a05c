// The names of resources in namespaces.

#ifndef HLSLRES_LIB_ANALYSIS_NAMES_H
#define HLSLRES_LIB_ANALYSIS_NAMES_H

#include "HLSLRes/Dialect/HLSLRes/Ops.h"

namespace mlir::hlslres {

/// `Data` for `Sky::Data`, as DXC names it in a binary.
inline StringRef getUnqualifiedName(ResourceOp resource) {
  StringRef name = resource.getDisplayName();
  // What follows a dot is a member, which may be `Base::member`.
  return name.substr(name.split('.').first.rfind(':') + 1);
}

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_ANALYSIS_NAMES_H
