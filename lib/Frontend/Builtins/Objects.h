// The names of types that need no declaration.

#ifndef HLSLRES_LIB_FRONTEND_BUILTINS_OBJECTS_H
#define HLSLRES_LIB_FRONTEND_BUILTINS_OBJECTS_H

#include "Frontend/AST/Types.h"

namespace mlir::hlslres::frontend {

struct ObjectClass {
  enum Family : uint8_t {
    Texture,
    TypedBuffer,
    StructuredBuffer,
    RawBuffer,
    ConstantBuffer,
    AccelerationStructure,
    FeedbackTexture,
    SubpassInput,
    /// The last of the resources.
    Sampler,
    Query,
    Patch,
    Stream,
    /// A `vk::SpirvType`, or a `vk::ext_type`, which has only a number.
    InlineType,
    /// What stands for a number among the operands of a `vk::SpirvType`.
    InlineOperand,
    /// What `ResourceDescriptorHeap` and `SamplerDescriptorHeap` are, and what
    /// their elements are until they meet a type.
    Heap,
    HeapElement,
    /// What `.mips` or `.sample` gives, before and after its first index.
    Levels,
    Level,
    /// Of effects and Direct3D 9; such a variable is skipped.
    Effect,
    /// Of a ray-tracing state object, which only a library keeps.
    Subobject,
    /// Of work graphs: checked, but refused where the entry point reaches it.
    Unlowered,
  };
  /// What it takes in angle brackets.
  enum Arguments : uint8_t {
    None,
    /// A scalar or a vector; `float4` if it is left out.
    Texel,
    /// The same, and a number of samples.
    Samples,
    Data,
    /// A type and a number.
    Counted,
    /// Only numbers.
    Flags,
  };

  StringLiteral name;
  Family family;
  Arguments arguments = None;
  ResourceFlags flags = ResourceFlags::None;
  TextureKind kind = TextureKind::Texture2D;
  std::optional<ResourceRole> role = {};
  /// A `vk::SampledTexture`, whose methods take no sampler.
  bool hasSampler = false;

  bool has(ResourceFlags wanted) const {
    return bitEnumContainsAny(flags, wanted);
  }
  /// Whether a variable of it means nothing to an entry point.
  bool isSkipped() const { return family == Effect || family == Subobject; }
  /// Whether a variable of it holds nothing at run time.
  bool isValueless() const {
    return family == Patch || family == Stream || family == InlineOperand;
  }
  bool isArray() const;
  bool isCube() const;
  bool isMultisampled() const;
  bool hasMips() const;
  /// The lanes of a gradient; 3 for a cube.
  unsigned getNumDimensions() const;
  unsigned getNumCoordinates() const { return getNumDimensions() + isArray(); }
  char getRegisterLetter() const;
};

inline bool isA(TypePtr type, ObjectClass::Family family) {
  return type->object && type->object->family == family;
}

ArrayRef<ObjectClass> getObjectClasses();
const ObjectClass *findObjectClass(StringRef name);

/// A name such as `uint`, `half3` or `float4x4`.
struct NumericName {
  StringRef scalarName;
  SourceType::Kind kind;
  uint8_t rows, columns;

  /// Nothing for a 16-bit type while those are off.
  std::optional<Scalar> getScalar(bool has16BitTypes) const;
};
std::optional<NumericName> parseNumericName(StringRef name);

/// For the parser, which must know a type's name from a value's.
bool isBuiltinTypeName(StringRef name);
bool isBuiltinTemplateName(StringRef name);

/// A name for `uint` that goes with predeclared constants, such as `RAY_FLAG`.
bool isFlagTypeName(StringRef name);

/// The value of a predeclared constant, such as `RAY_FLAG_NONE`.
std::optional<uint32_t> findBuiltinConstant(StringRef name);

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_BUILTINS_OBJECTS_H
