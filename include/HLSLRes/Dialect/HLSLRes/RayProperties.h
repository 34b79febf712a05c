// What a shader can ask of a ray, and what that is on each target.

#ifndef HLSLRES_DIALECT_HLSLRES_RAYPROPERTIES_H
#define HLSLRES_DIALECT_HLSLRES_RAYPROPERTIES_H

#include "HLSLRes/Dialect/HLSLRes/Attributes.h"

namespace mlir::hlslres {

struct RayPropertyInfo {
  /// A transform has four columns, each a `Float3`.
  enum Shape { Bool, Word, Word3, Float, Float2, Float3, Transform };

  RayProperty property;
  Shape shape;
  /// DXIL's opcodes, or 0: in a pipeline, and for the two hits of a query.
  unsigned dxilInPipeline, dxilOfCandidate, dxilOfCommitted;
  /// SPIR-V's built-in and its opcode for a query, or 0.
  unsigned builtIn, spirvOfQuery;

  Type getType(MLIRContext *context) const;
  unsigned getDXILOpcode(RayHit hit) const {
    return hit == RayHit::Candidate ? dxilOfCandidate : dxilOfCommitted;
  }
  /// Whether the two hits of a query can differ in it.
  bool isOfHit() const { return dxilOfCandidate != dxilOfCommitted; }
};

const RayPropertyInfo &getRayPropertyInfo(RayProperty property);

} // namespace mlir::hlslres

#endif // HLSLRES_DIALECT_HLSLRES_RAYPROPERTIES_H
