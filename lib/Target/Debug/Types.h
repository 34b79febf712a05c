// The names and sizes that debuggers see in a variable's type.

#ifndef HLSLRES_LIB_TARGET_DEBUG_TYPES_H
#define HLSLRES_LIB_TARGET_DEBUG_TYPES_H

#include "HLSLRes/Dialect/HLSLRes/Types.h"

namespace mlir::hlslres {

struct DebugScalar {
  enum Kind { Bool, Float, Signed, Unsigned };

  DebugScalar(Type type, ScalarFlags flags)
      : bits(type.getIntOrFloatBitWidth()),
        kind(type.isFloat()                                   ? Float
             : bitEnumContainsAny(flags, ScalarFlags::Bool)   ? Bool
             : bitEnumContainsAny(flags, ScalarFlags::Signed) ? Signed
                                                              : Unsigned) {}

  std::string getName() const {
    if (kind == Bool)
      return "bool";
    if (kind == Float)
      return bits == 16 ? "half" : bits == 32 ? "float" : "double";
    return (kind == Signed ? "int" : "uint") +
           (bits == 32 ? "" : std::to_string(bits) + "_t");
  }

  unsigned bits;
  Kind kind;
};

/// As `getPartType`, but the parts of a matrix are its rows.
inline Type getDebugPart(Type type, uint32_t index = 0) {
  auto matrix = dyn_cast<MatrixType>(type);
  return matrix ? VectorType::get(matrix.getColumns(), matrix.getElementType())
                : getPartType(type, index);
}

/// In bits. No variable is in memory, so its scalars simply follow each other.
class DebugSizes {
public:
  uint64_t get(Type type) {
    if (type.isIntOrFloat())
      return type.getIntOrFloatBitWidth();
    if (!known.contains(type)) {
      uint64_t size = 0;
      for (uint32_t index : llvm::seq(getNumParts(type)))
        size += get(getPartType(type, index));
      known[type] = size;
    }
    return known.lookup(type);
  }

  uint64_t getOffset(Type type, uint32_t part) {
    if (!isa<StructType>(type))
      return part * get(getDebugPart(type));
    uint64_t offset = 0;
    for (uint32_t index : llvm::seq(part))
      offset += get(getPartType(type, index));
    return offset;
  }

private:
  DenseMap<Type, uint64_t> known;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_TARGET_DEBUG_TYPES_H
