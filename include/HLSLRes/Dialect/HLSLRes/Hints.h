// What the source says of a branch or a loop.

#ifndef HLSLRES_DIALECT_HLSLRES_HINTS_H
#define HLSLRES_DIALECT_HLSLRES_HINTS_H

#include "HLSLRes/Dialect/HLSLRes/Attributes.h"
#include "HLSLRes/Dialect/HLSLRes/Dialect.h"
#include "mlir/IR/Operation.h"

namespace mlir::hlslres {

inline std::optional<BranchHint> getBranchHint(Operation *branch) {
  auto hint = dyn_cast_if_present<BranchHintAttr>(
      branch->getDiscardableAttr(HLSLResDialect::branchHintAttrName));
  return hint ? std::optional(hint.getValue()) : std::nullopt;
}

/// Null unless `jump` closes a loop that has a hint.
inline LoopHintAttr getLoopHint(Operation *jump) {
  return dyn_cast_if_present<LoopHintAttr>(
      jump->getDiscardableAttr(HLSLResDialect::loopHintAttrName));
}

/// Gives `to`, which takes the place of `from`, its hint.
inline void copyHints(Operation *from, Operation *to) {
  for (StringRef name :
       {HLSLResDialect::branchHintAttrName, HLSLResDialect::loopHintAttrName})
    if (Attribute hint = from->getDiscardableAttr(name))
      to->setDiscardableAttr(name, hint);
}

} // namespace mlir::hlslres

#endif // HLSLRES_DIALECT_HLSLRES_HINTS_H
