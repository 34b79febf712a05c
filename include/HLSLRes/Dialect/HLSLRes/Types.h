// Types of the hlslres dialect.

#ifndef HLSLRES_DIALECT_HLSLRES_TYPES_H
#define HLSLRES_DIALECT_HLSLRES_TYPES_H

#include "HLSLRes/Dialect/HLSLRes/Attributes.h"
#include "mlir/IR/BuiltinTypes.h"

#include "HLSLRes/Dialect/HLSLRes/TypeInterfaces.h.inc"

namespace mlir::hlslres {

/// A member of a struct. `offset` is set only where the source fixes it.
struct Member {
  StringAttr name;
  Type type;
  std::optional<uint32_t> offset;
  ScalarFlags scalar = ScalarFlags::None;

  bool operator==(const Member &other) const {
    return name == other.name && type == other.type && offset == other.offset &&
           scalar == other.scalar;
  }
  friend llvm::hash_code hash_value(const Member &member) {
    return llvm::hash_combine(member.name, member.type, member.offset,
                              member.scalar);
  }
};

/// The members, elements, stored vectors or lanes of a type; 0 for the rest.
uint32_t getNumParts(Type type);

/// The type of part `index`, which matters only for a struct.
Type getPartType(Type type, uint32_t index = 0);

/// Whether the type is a handle or has one among its parts, at any depth.
bool containsHandle(Type type);

/// The scalar or vector `type` with another scalar.
Type withScalarType(Type type, Type scalar);

/// The scalar of a type that is no struct, below its arrays; otherwise null.
Type getInnermostScalar(Type type);

/// The format that the source wrote for a texture or a typed buffer, if any.
ImageFormat getImageFormat(ResourceType type);

/// Without what only a declaration knows: its coherence, its normalization, its
/// format, and whether it is push constants or a shader record.
ResourceType getPlainHandleType(ResourceType type);

/// Push constants and shader records have none.
inline bool takesVulkanBinding(ResourceType type) {
  return !type.has(ResourceFlags::PushConstant | ResourceFlags::ShaderRecord);
}

/// Whether an image of such scalars can have a view of this format.
bool fitsFormat(Type scalar, ResourceFlags flags, ImageFormat format);

namespace detail {
bool isBuffer(Type type);
bool isNumeric(Type type);
bool isFloats(Type type);
bool isIntegers(Type type);
bool isWords(Type type);
bool isSingles(Type type);
} // namespace detail

} // namespace mlir::hlslres

#define GET_TYPEDEF_CLASSES
#include "HLSLRes/Dialect/HLSLRes/Types.h.inc"

#endif // HLSLRES_DIALECT_HLSLRES_TYPES_H
