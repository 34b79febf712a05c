// The dialect's terms in those of a root signature.

#ifndef HLSLRES_LIB_ROOTSIGNATURE_TERMS_H
#define HLSLRES_LIB_ROOTSIGNATURE_TERMS_H

#include "HLSLRes/Analysis/RootSignature.h"

namespace mlir::hlslres {

/// The count of an unbounded range, and the offset of an appended one.
constexpr uint32_t unboundedCount = ~0u, appendOffset = ~0u;
/// Direct3D keeps the spaces from here on for itself.
constexpr uint32_t firstReservedSpace = 0xFFFFFFF0;

inline llvm::dxil::ResourceClass getRangeType(ResourceOp resource) {
  // Both enumerations have Direct3D's values.
  return llvm::dxil::ResourceClass(resource.getType().getResourceClass());
}

inline llvm::dxbc::ShaderVisibility getVisibility(Stage stage) {
  using llvm::dxbc::ShaderVisibility;
  switch (stage) {
  case Stage::Vertex:
    return ShaderVisibility::Vertex;
  case Stage::Pixel:
    return ShaderVisibility::Pixel;
  case Stage::Geometry:
    return ShaderVisibility::Geometry;
  case Stage::Hull:
    return ShaderVisibility::Hull;
  case Stage::Domain:
    return ShaderVisibility::Domain;
  case Stage::Mesh:
    return ShaderVisibility::Mesh;
  case Stage::Amplification:
    return ShaderVisibility::Amplification;
  default:
    return ShaderVisibility::All;
  }
}

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_ROOTSIGNATURE_TERMS_H
