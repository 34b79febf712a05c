// The Vulkan features that a module needs and that no capability stands for.

#ifndef HLSLRES_LIB_DIALECT_SPIRVEXT_FEATURES_H
#define HLSLRES_LIB_DIALECT_SPIRVEXT_FEATURES_H

#include "Capabilities.h"

namespace mlir::hlslres::spirv_ext {

/// Null unless the type is an array.
Type getArrayElement(Type type);

/// The type of a descriptor variable's one resource, or of each in its array.
Type getDescriptor(spirv::PointerType variable);

/// As the pointer's class, but `StorageBuffer` for a `BufferBlock` too.
spirv::StorageClass getEffectiveStorage(spirv::PointerType pointer);

/// The feature for a 64-bit atomic operation, by what it is used on.
StringRef getInt64AtomicsFeature(Operation *atomic);

/// Whether it is an execution mode of AMD's early and late fragment tests.
bool testsEarlyAndLate(Operation *op);

} // namespace mlir::hlslres::spirv_ext

#endif // HLSLRES_LIB_DIALECT_SPIRVEXT_FEATURES_H
