// The variables of an entry point's inputs, outputs and built-ins.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PATTERNS_SLOTS_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PATTERNS_SLOTS_H

#include "Lowering.h"

namespace mlir::hlslres::spirv_lowering {

/// Declares the slot's variable, unless the entry point has it already.
StringAttr declareSlot(Lowering &l, EntryState &entry, const StageSlot &slot);
Value pointAtSlot(Lowering &l, EntryState &entry, const StageSlot &slot);

/// A pointer to an input that is no element of the signature.
Value pointAtBuiltIn(Lowering &l, EntryState &entry, spirv::BuiltIn builtIn,
                     Type type);
Value loadBuiltIn(Lowering &l, spirv::BuiltIn builtIn, Type type);

} // namespace mlir::hlslres::spirv_lowering

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PATTERNS_SLOTS_H
