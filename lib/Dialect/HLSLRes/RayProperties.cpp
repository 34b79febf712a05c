// The table of what a shader can ask of a ray.

#include "HLSLRes/Dialect/HLSLRes/RayProperties.h"

#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace mlir::hlslres;

const RayPropertyInfo &hlslres::getRayPropertyInfo(RayProperty property) {
  using P = RayProperty;
  using I = RayPropertyInfo;
  // clang-format off
  static constexpr RayPropertyInfo table[] = {
    {P::LaunchIndex,     I::Word3,     145,   0,   0, 5319,    0},
    {P::LaunchSize,      I::Word3,     146,   0,   0, 5320,    0},
    {P::Flags,           I::Word,      144, 195, 195, 5351, 6017},
    {P::WorldOrigin,     I::Float3,    147, 196, 196, 5321, 6030},
    {P::WorldDirection,  I::Float3,    148, 197, 197, 5322, 6029},
    {P::TMin,            I::Float,     153, 198, 198, 5325, 6016},
    {P::T,               I::Float,     154, 199, 200, 5326, 6018},
    {P::ObjectOrigin,    I::Float3,    149, 205, 211, 5323, 6028},
    {P::ObjectDirection, I::Float3,    150, 206, 212, 5324, 6027},
    {P::ObjectToWorld,   I::Transform, 151, 186, 188, 5330, 6031},
    {P::WorldToObject,   I::Transform, 152, 187, 189, 5331, 6032},
    {P::InstanceIndex,   I::Word,      142, 201, 207,    6, 6020},
    {P::InstanceId,      I::Word,      141, 202, 208, 5327, 6019},
    {P::GeometryIndex,   I::Word,      213, 203, 209, 5352, 6022},
    {P::PrimitiveIndex,  I::Word,      161, 204, 210,    7, 6023},
    {P::HitKind,         I::Word,      143,   0,   0, 5333,    0},
    {P::Status,          I::Word,        0, 185, 184,    0, 4479},
    {P::HitGroupOffset,  I::Word,        0, 214, 215,    0, 6021},
    {P::Barycentrics,    I::Float2,      0, 193, 194,    0, 6024},
    {P::IsFrontFace,     I::Bool,        0, 191, 192,    0, 6025},
    {P::IsNonOpaqueBox,  I::Bool,        0, 190,   0,    0, 6026},
  };
  // clang-format on
  static_assert(std::size(table) == getMaxEnumValForRayProperty() + 1);
  return table[unsigned(property)];
}

Type RayPropertyInfo::getType(MLIRContext *context) const {
  Builder builder(context);
  Type scalar = shape >= Float ? Type(builder.getF32Type())
                               : builder.getIntegerType(shape == Bool ? 1 : 32);
  if (shape == Bool || shape == Word || shape == Float)
    return scalar;
  return VectorType::get(shape == Float2 ? 2 : 3, scalar);
}
