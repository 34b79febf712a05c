// The dxil dialect, its attributes and the structs of DXIL's operations.

#ifndef HLSLRES_DIALECT_DXIL_DIALECT_H
#define HLSLRES_DIALECT_DXIL_DIALECT_H

#include "HLSLRes/Dialect/HLSLRes/Interfaces.h"
#include "HLSLRes/Dialect/HLSLRes/RayProperties.h"
#include "mlir/IR/Dialect.h"

#include <array>

#include "HLSLRes/Dialect/DXIL/Dialect.h.inc"
#include "HLSLRes/Dialect/DXIL/Enums.h.inc"

#define GET_ATTRDEF_CLASSES
#include "HLSLRes/Dialect/DXIL/Attributes.h.inc"

namespace mlir::hlslres::dxil {

/// What a function has beside `nounwind`.
enum class FunctionAttribute {
  None,
  ReadNone,
  ReadOnly,
  NoDuplicate,
  NoReturn
};

/// `Patch` has a patch's constants, or the outputs of a mesh's primitives.
enum class SignatureKind { Input, Output, Patch, None };

constexpr unsigned getStageBit(ShaderKind stage) {
  return 1U << unsigned(stage);
}
inline bool hasThreadGroups(ShaderKind stage) {
  return stage == ShaderKind::Compute || stage >= ShaderKind::Mesh;
}
inline bool isRayStage(ShaderKind stage) {
  return stage >= ShaderKind::RayGeneration && stage <= ShaderKind::Callable;
}
/// The minor shader model that brought the stage.
inline int getFirstMinorModel(ShaderKind stage) {
  return stage >= ShaderKind::Mesh ? 5 : isRayStage(stage) ? 3 : 0;
}
/// A patch's constants are a domain shader's input, and otherwise an output.
inline bool isInputSignature(SignatureKind kind, ShaderKind stage) {
  return kind == SignatureKind::Input ||
         (kind == SignatureKind::Patch && stage == ShaderKind::Domain);
}

/// A row of the table of operations; OpBase.td explains the columns.
struct IntrinsicInfo {
  unsigned opcode;
  StringLiteral className;
  FunctionAttribute attribute;
  StringLiteral overloads;
  int overloadOperand;
  int minor, libraryMinor;
  unsigned stages;
  bool derives;
  SignatureKind signature;
  ShaderFlags flag;
  Access access;
  unsigned firstOffset, numOffsets;
  int clampOperand;

  /// Whether `scalar` is among the overloads.
  bool hasOverload(Type scalar) const;
};

/// What `dxil.annotate_handle` says of a resource.
struct ResourceShape {
  RegisterClass registerClass = RegisterClass::SRV;
  ResourceKind kind = ResourceKind::RawBuffer;
  ComponentType element = ComponentType::Invalid;
  uint32_t components = 0;
  /// The stride of a structured buffer, the size of a constant buffer, or the
  /// number of a feedback texture's kind.
  uint32_t bytes = 0;
  /// Of a structured buffer's element, in bytes; 0 if unknown.
  uint32_t alignment = 0;
  bool coherent = false;
  bool counter = false;
  bool rasterizerOrdered = false;
  bool comparison = false;

  /// Whether it is a texture or a typed buffer.
  bool isTyped() const { return kind <= ResourceKind::TypedBuffer; }

  bool isFeedback() const { return kind >= ResourceKind::FeedbackTexture2D; }

  /// To and from the words of `dx.types.ResourceProperties`.
  std::array<uint32_t, 2> encode() const;
  static ResourceShape decode(std::array<uint32_t, 2> words);
};

/// The `llvm` structs named `dx.types.*`.
Type getHandleType(MLIRContext *context);
Type getResBindType(MLIRContext *context);
Type getResourcePropertiesType(MLIRContext *context);
Type getDimensionsType(MLIRContext *context);
Type getSamplePositionType(MLIRContext *context);
Type getSplitDoubleType(MLIRContext *context);
Type getFourI32Type(MLIRContext *context);
Type getResRetType(Type scalar);
Type getCBufRetType(Type scalar);

/// A struct that DXIL's programs know as `name`. Its identifier also has a hash
/// of its members, since a context holds the types of many modules.
Type getNamedStruct(MLIRContext *context, StringRef name,
                    ArrayRef<Type> members);
/// Without that hash.
StringRef getStructName(StringRef identifier);

/// The bytes that an `llvm` type takes in memory, with its trailing padding.
uint64_t getAllocationSize(Type type);

/// Whether this input makes a pixel shader run once for each sample.
bool runsPerSample(SignatureElementAttr input);

/// Whether `type` is the struct `dx.types.NAME` or an overload of it.
bool isStruct(Type type, StringRef name);

/// The type that chooses the overload of `op`; null if it has none.
Type getOverloadOf(Operation *op, const IntrinsicInfo &info);

} // namespace mlir::hlslres::dxil

#include "HLSLRes/Dialect/DXIL/Interfaces.h.inc"

#endif // HLSLRES_DIALECT_DXIL_DIALECT_H
