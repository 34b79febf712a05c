// Where the members of a buffer's element lie, under each of DXC's rule sets.

#ifndef HLSLRES_ANALYSIS_LAYOUT_H
#define HLSLRES_ANALYSIS_LAYOUT_H

#include "HLSLRes/Dialect/HLSLRes/Types.h"

#include <memory>

namespace mlir::hlslres {

enum class LayoutRules {
  /// Direct3D's constant buffers: rows of 16 bytes.
  Legacy,
  /// Direct3D's structured buffers: as in C.
  Natural,
  Std140,
  Std430,
  /// As the two above, but a vector member needs only its scalar's alignment.
  RelaxedStd140,
  RelaxedStd430,
};

/// The choice that -fvk-use-{gl,dx,scalar}-layout makes, or DXIL's own layout,
/// which differs from `DirectX` in having no push constants.
enum class LayoutOption { Default, GL, DirectX, Scalar, DXIL };

/// The rules for the element of a constant or structured buffer.
LayoutRules getLayoutRules(ResourceType buffer, LayoutOption option);

/// All numbers are bytes, and saturate instead of wrapping.
struct TypeLayout {
  uint64_t size = 0;
  uint64_t alignment = 1;
  /// Between the elements of an array, the stored vectors of a matrix or the
  /// lanes of a vector.
  uint64_t stride = 0;
  /// Of each member of a struct.
  SmallVector<uint64_t> offsets;

  uint64_t getOffset(uint32_t part) const {
    return offsets.empty() ? part * stride : offsets[part];
  }
};

/// Lays out types that hold no handle, each once.
class Layout {
public:
  explicit Layout(LayoutRules rules) : rules(rules) {}

  /// The result lives as long as this object.
  const TypeLayout &get(Type type);

  /// The stride of an array or a structured buffer of `element`.
  uint64_t getArrayStride(Type element);

  /// Whether a matrix of one row or column is laid out as a plain vector.
  /// SPIR-V cannot express such a matrix's stride with an array.
  bool isLaidOutAsVector(MatrixType matrix) const;

  /// Reports explicit offsets that overlap or are misaligned, and a size
  /// that does not fit 32 bits.
  LogicalResult verify(Type type, function_ref<InFlightDiagnostic()> emitError);

private:
  TypeLayout compute(Type type);
  TypeLayout computeVector(Type scalar, uint64_t lanes) const;
  TypeLayout computeArray(Type element, uint64_t count);
  TypeLayout computeStruct(StructType type);
  uint64_t place(Type type, uint64_t end);

  LayoutRules rules;
  DenseMap<Type, std::unique_ptr<TypeLayout>> layouts;
};

} // namespace mlir::hlslres

#endif // HLSLRES_ANALYSIS_LAYOUT_H
