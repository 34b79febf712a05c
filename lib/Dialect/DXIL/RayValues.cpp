// The rows of the table of dx.op calls for the properties of rays.

#include "HLSLRes/Dialect/DXIL/Ops.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres::dxil {

using Shape = RayPropertyInfo::Shape;

/// The numbers after any query that choose one scalar.
static unsigned countSelectors(Shape shape) {
  if (shape == Shape::Transform)
    return 2;
  return shape == Shape::Word3 || shape == Shape::Float2 ||
         shape == Shape::Float3;
}

static unsigned getPipelineStages(RayProperty property) {
  using K = ShaderKind;
  unsigned stages = getStageBit(K::Library) | getStageBit(K::Intersection) |
                    getStageBit(K::AnyHit) | getStageBit(K::ClosestHit);
  if (property <= RayProperty::T)
    stages |= getStageBit(K::Miss);
  if (property <= RayProperty::LaunchSize)
    stages |= getStageBit(K::RayGeneration) | getStageBit(K::Callable);
  return stages;
}

static IntrinsicInfo describe(RayProperty property, std::optional<RayHit> hit) {
  // In the order of RayProperty.
  // clang-format off
  constexpr StringLiteral pipelineClasses[] = {
      "dispatchRaysIndex", "dispatchRaysDimensions", "rayFlags", "worldRayOrigin",
      "worldRayDirection", "rayTMin", "rayTCurrent", "objectRayOrigin",
      "objectRayDirection", "objectToWorld", "worldToObject", "instanceIndex",
      "instanceID", "geometryIndex", "primitiveIndex", "hitKind"};
  constexpr StringLiteral queryClasses[] = {
      "rayQuery_StateScalar", "rayQuery_StateVector", "rayQuery_StateMatrix"};
  // clang-format on
  const RayPropertyInfo &row = getRayPropertyInfo(property);
  bool isGeometry = !hit && property == RayProperty::GeometryIndex;
  int minor = hit || isGeometry ? 5 : 3;
  return {hit ? row.getDXILOpcode(*hit) : row.dxilInPipeline,
          hit                  ? queryClasses[countSelectors(row.shape)]
          : row.dxilInPipeline ? pipelineClasses[unsigned(property)]
                               : StringLiteral(""),
          hit || property == RayProperty::T ? FunctionAttribute::ReadOnly
                                            : FunctionAttribute::ReadNone,
          "i1 i32 f32",
          /*overloadOperand=*/-1,
          minor,
          minor,
          hit ? 0xFFFF : getPipelineStages(property),
          /*derives=*/false,
          SignatureKind::None,
          isGeometry ? ShaderFlags::RaytracingTier1_1 : ShaderFlags::None,
          Access::None,
          /*firstOffset=*/0,
          /*numOffsets=*/0,
          /*clampOperand=*/-1};
}

const IntrinsicInfo &RayValueOp::getInfo() {
  static const std::vector<IntrinsicInfo> table = [] {
    std::vector<IntrinsicInfo> rows;
    for (unsigned number : llvm::seq(getMaxEnumValForRayProperty() + 1)) {
      rows.push_back(describe(RayProperty(number), std::nullopt));
      for (RayHit hit : {RayHit::Candidate, RayHit::Committed})
        rows.push_back(describe(RayProperty(number), hit));
    }
    return rows;
  }();
  return table[3 * unsigned(getProperty()) +
               (getHit() ? 1 + unsigned(*getHit()) : 0)];
}

LogicalResult RayValueOp::verify() {
  const RayPropertyInfo &row = getRayPropertyInfo(getProperty());
  StringRef name = stringifyEnum(getProperty());
  if (!getInfo().opcode)
    return emitOpError("has no '") << name << "' there";
  if (Type scalar = getElementTypeOrSelf(row.getType(getContext()));
      scalar != getType())
    return emitOpError("must return ") << scalar << ", not " << getType();
  unsigned count = getHit().has_value() + countSelectors(row.shape);
  if (getNumOperands() != count)
    return emitOpError("takes ") << count << " operands for '" << name
                                 << "', not " << getNumOperands();
  return success();
}

} // namespace mlir::hlslres::dxil
