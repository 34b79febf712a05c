// Pointers into variables and resources, and atomic operations on them.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PATTERNS_ACCESS_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PATTERNS_ACCESS_H

#include "Lowering.h"

namespace mlir::hlslres::spirv_lowering {

/// Whether the value has the `NonUniform` decoration.
bool isNonUniform(Value value);
Value setNonUniform(Value value, bool nonUniform);
/// The image, sampler or acceleration structure behind a handle.
Value loadDescriptor(Emitter &e, Value handle);

/// One access chain from the variable behind `base`, non-uniform if `base` is.
Value pointInto(Emitter &e, Value base, ArrayRef<Value> indices);

/// The pointer at the path of a variable, structured buffer or constant buffer.
Value pointAtPath(Lowering &l, PathOpInterface op);

/// `compare` is null unless the kind takes it.
Value emitAtomic(Emitter &e, AtomicKind kind, Value pointer, Value value,
                 Value compare = {});
/// Takes the source's operands, and refuses to compare floats.
LogicalResult replaceByAtomic(Lowering &l, AtomicKind kind, Value pointer,
                              Value value, Value compare);

/// The operations of a typed buffer, which is an image.
LogicalResult lowerTexelLoad(Lowering &l, BufferLoadOp op);
LogicalResult lowerTexelIsMapped(Lowering &l);
LogicalResult lowerTexelStore(Lowering &l, BufferStoreOp op);
LogicalResult lowerTexelAtomic(Lowering &l, BufferAtomicOp op);

/// The operations of a raw buffer, which is an array of words.
LogicalResult lowerRawLoad(Lowering &l, BufferLoadOp op);
LogicalResult lowerRawStore(Lowering &l, BufferStoreOp op);
LogicalResult lowerRawAtomic(Lowering &l, BufferAtomicOp op);

/// The variable of the ray query that a converted token stands for.
Value pointAtQuery(Lowering &l, Value token);

/// The first step of a path, as a value.
Value getFirstStep(Lowering &l, PathOpInterface op);

} // namespace mlir::hlslres::spirv_lowering

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PATTERNS_ACCESS_H
