// Reads and writes one element of a view.

#ifndef HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PATTERNS_ELEMENTS_H
#define HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PATTERNS_ELEMENTS_H

#include "View.h"

namespace mlir::hlslres::from_gpu {

/// Whether other threads see the root.
bool isShared(Value root);

/// Accesses whichever root the view has at run time. `result` is the type that
/// `access` gives, or null.
Value withRoot(ImplicitLocOpBuilder &builder, const View &view, Type result,
               function_ref<Value(Value root)> access);

Value loadElement(ImplicitLocOpBuilder &builder, const View &view,
                  ValueRange indices, Type type);
void storeElement(ImplicitLocOpBuilder &builder, const View &view,
                  ValueRange indices, Value value);

/// How an atomic operation changes an element.
struct Update {
  Type type;
  function_ref<Value(Value old)> compute;
  /// The same as one operation of the targets, if they have it.
  std::optional<AtomicKind> kind;
  Value operand;
};

/// Whether each root of the view has cells that atomics take.
bool canUpdate(const View &view);

/// Returns the old value.
Value updateElement(ImplicitLocOpBuilder &builder, const View &view,
                    ValueRange indices, const Update &update);

/// An scf.if whose arms give a value of `type`, or none if that is null.
Value createBranch(ImplicitLocOpBuilder &builder, Value condition, Type type,
                   function_ref<Value()> ifTrue, function_ref<Value()> ifFalse);

} // namespace mlir::hlslres::from_gpu

#endif // HLSLRES_LIB_CONVERSION_GPUTOHLSLRES_PATTERNS_ELEMENTS_H
