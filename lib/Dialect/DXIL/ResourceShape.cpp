// The two words of `dx.types.ResourceProperties` that describe a resource.

#include "HLSLRes/Dialect/DXIL/Dialect.h"

namespace mlir::hlslres::dxil {

constexpr uint32_t alignmentShift = 8;
constexpr uint32_t uavBit = 1 << 12;
constexpr uint32_t rasterizerOrderedBit = 1 << 13;
constexpr uint32_t coherentBit = 1 << 14;
constexpr uint32_t counterOrComparisonBit = 1 << 15;

std::array<uint32_t, 2> ResourceShape::encode() const {
  uint32_t basic = static_cast<uint32_t>(kind);
  basic |= alignment ? llvm::Log2_32(alignment) << alignmentShift : 0;
  basic |= registerClass == RegisterClass::UAV ? uavBit : 0;
  basic |= rasterizerOrdered ? rasterizerOrderedBit : 0;
  basic |= coherent ? coherentBit : 0;
  basic |= counter || comparison ? counterOrComparisonBit : 0;
  return {basic,
          isTyped() ? static_cast<uint32_t>(element) | components << 8 : bytes};
}

ResourceShape ResourceShape::decode(std::array<uint32_t, 2> words) {
  auto [basic, extra] = words;
  ResourceShape shape;
  shape.kind = static_cast<ResourceKind>(basic & 0xFF);
  bool isSampler = shape.kind == ResourceKind::Sampler;
  if (isSampler)
    shape.registerClass = RegisterClass::Sampler;
  else if (shape.kind == ResourceKind::CBuffer)
    shape.registerClass = RegisterClass::CBV;
  else if (basic & uavBit)
    shape.registerClass = RegisterClass::UAV;
  if (uint32_t log2 = basic >> alignmentShift & 0xF)
    shape.alignment = 1u << log2;
  shape.rasterizerOrdered = basic & rasterizerOrderedBit;
  shape.coherent = basic & coherentBit;
  (isSampler ? shape.comparison : shape.counter) =
      basic & counterOrComparisonBit;
  if (shape.isTyped()) {
    shape.element = static_cast<ComponentType>(extra & 0xFF);
    shape.components = extra >> 8 & 0xFF;
  } else {
    shape.bytes = extra;
  }
  return shape;
}

} // namespace mlir::hlslres::dxil
