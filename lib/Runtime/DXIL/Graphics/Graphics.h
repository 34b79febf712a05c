// The steps of a draw. Each takes primitives and gives others.

#ifndef HLSLRES_LIB_RUNTIME_DXIL_GRAPHICS_GRAPHICS_H
#define HLSLRES_LIB_RUNTIME_DXIL_GRAPHICS_GRAPHICS_H

#include "Runtime/DXIL/Runtime.h"

namespace runner {

/// A point, a line or a triangle, with its neighbours or not, or a patch.
struct Primitive {
  std::vector<Registers> vertices;
  uint32_t number = 0;
  /// What a mesh shader says of the whole.
  Registers attributes;
};

using Primitives = std::vector<Primitive>;

Resource *findAttachment(Job &job, Kind kind, uint32_t location);
const Element *findElement(llvm::ArrayRef<Element> signature,
                           Element::Semantic semantic);

/// u and v.
using DomainPoint = std::array<double, 2>;

/// Cuts a domain into points, lines or triangles.
std::vector<std::vector<DomainPoint>>
tessellate(const PrimitiveProperties &properties, llvm::ArrayRef<double> edges,
           llvm::ArrayRef<double> insides);

Primitives shadePatches(Job &job, Shader &hull, Shader &domain,
                        const Primitives &patches);
Primitives shadeGeometry(Job &job, Shader &shader,
                         const Primitives &primitives);
/// `amplification` may be null.
Primitives shadeMeshes(Job &job, Shader *amplification, Shader &mesh);

/// The primitives are those that `source` has written.
void rasterize(Job &job, const Shader &source, Shader &pixelShader,
               const Primitives &primitives);

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_DXIL_GRAPHICS_GRAPHICS_H
