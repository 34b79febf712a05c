// What analyses ask of operations, ours or a downstream dialect's.

#ifndef HLSLRES_DIALECT_HLSLRES_INTERFACES_H
#define HLSLRES_DIALECT_HLSLRES_INTERFACES_H

#include "HLSLRes/Dialect/HLSLRes/Types.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::hlslres {

/// What an operation reads when it depends on which lanes run it together.
struct ActiveLanes : SideEffects::Resource::Base<ActiveLanes> {
  StringRef getName() final { return "hlslres.active_lanes"; }
};

/// What a debugger shows of the variables.
struct DebuggerView : SideEffects::Resource::Base<DebuggerView> {
  StringRef getName() final { return "hlslres.debugger_view"; }
};

/// A property that equals only itself, and so keeps MLIR from taking two
/// operations for the same. Unlike an attribute, a copy of it is another.
struct Identity {
  bool operator==(const Identity &other) const { return this == &other; }
  bool operator!=(const Identity &other) const { return this != &other; }
};

/// Whether what the operation does depends on which lanes run it together.
bool isConvergent(Operation *op);

/// Returns a path's static form, and appends its operands to `indices`.
SmallVector<int64_t> splitPath(ArrayRef<OpFoldResult> path,
                               SmallVectorImpl<Value> &indices);

} // namespace mlir::hlslres

#include "HLSLRes/Dialect/HLSLRes/OpInterfaces.h.inc"

#endif // HLSLRES_DIALECT_HLSLRES_INTERFACES_H
