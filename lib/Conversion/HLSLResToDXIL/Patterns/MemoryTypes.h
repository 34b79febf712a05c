// The `llvm` types of variables.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_PATTERNS_MEMORYTYPES_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_PATTERNS_MEMORYTYPES_H

#include "HLSLRes/Dialect/HLSLRes/Types.h"

namespace mlir::hlslres::to_dxil {

/// Only what is passed to another shader or function is more than a flat array
/// of scalars. It has the types that DXC gives it, so that the two link.
class MemoryTypes {
public:
  /// A mesh's payload has arrays for its vectors and matrices. With
  /// `keepsVectors`, a matrix is `{[rows x <columns x T>]}`, and its stored
  /// vectors fill that one after the other.
  Type get(Type type, bool keepsVectors);

private:
  Type convert(Type type, bool keepsVectors);

  DenseMap<Type, Type> known[2];
};

} // namespace mlir::hlslres::to_dxil

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTODXIL_PATTERNS_MEMORYTYPES_H
