// The intrinsics of ray-tracing shaders, and the methods of a ray query.

#include "Invocation.h"

namespace mlir::hlslres::frontend {
namespace {

using C = Invocation &;
using P = RayProperty;

/// The origin, the least distance, the direction and the greatest distance.
std::array<Value, 4> readRay(C c) {
  std::array<Value, 4> members;
  for (auto [index, member] : llvm::enumerate(members))
    member =
        c.lowering
            .load(c.lowering.getPart(*c.find("ray"), c.b.getIndexAttr(index)))
            .get();
  return members;
}

Value traceRay(C c) {
  std::array<Value, 4> ray = readRay(c);
  c.lowering.declarePayload(c.find("payload")->type);
  c.lowering.passWhole(
      *c.find("payload"), /*isWritten=*/true, [&](Value payload) {
        RayTraceOp::create(c.b, c["scene"], c["flags"], c["mask"],
                           c["hitGroup"], c["multiplier"], c["miss"], ray[0],
                           ray[1], ray[2], ray[3], payload);
      });
  return {};
}

Value callShader(C c) {
  c.lowering.passWhole(*c.find("data"), /*isWritten=*/true,
                       [&](Value data) { RayCallOp::create(c.b, c.x, data); });
  return {};
}

Value reportHit(C c) {
  Value isAccepted;
  c.lowering.passWhole(
      *c.find("attributes"), /*isWritten=*/false, [&](Value attributes) {
        isAccepted = RayReportHitOp::create(c.b, c.x, c.y, attributes);
      });
  return isAccepted;
}

template <HitVerdict Verdict>
Value endHit(C c) {
  RayEndHitOp::create(c.b, Verdict);
  c.lowering.leaveFunction();
  return {};
}

/// The columns of a 3x4 transform are the rows of a 4x3 one.
Value readProperty(C c, P property,
                   function_ref<Value(Type, IntegerAttr)> read) {
  Type type = getRayPropertyInfo(property).getType(c.b.getContext());
  if (!c.expr.type->is(SourceType::Matrix))
    return read(type, {});
  RValue transform{c.expr.type, {}, /*isByColumns=*/c.expr.type->columns == 4};
  for (int column : llvm::seq(4))
    transform.parts.push_back(read(type, c.b.getI32IntegerAttr(column)));
  return c.setResult(Place::of(transform));
}

template <P Property>
Value readOfPipeline(C c) {
  return readProperty(c, Property, [&](Type type, IntegerAttr column) -> Value {
    return RayValueOp::create(c.b, type, Property, column);
  });
}

template <P Property>
Value readOfQuery(C c) {
  RayHit hit = c.expr.builtin->name.starts_with("Committed")
                   ? RayHit::Committed
                   : RayHit::Candidate;
  return readProperty(c, Property, [&](Type type, IntegerAttr column) -> Value {
    return QueryGetOp::create(c.b, type, hit, Property, c.handle, column);
  });
}

Value traceInline(C c) {
  std::array<Value, 4> ray = readRay(c);
  QueryTraceOp::create(c.b, c.handle, c["scene"], c["flags"], c["mask"], ray[0],
                       ray[1], ray[2], ray[3]);
  return {};
}

Value abortQuery(C c) {
  QueryAbortOp::create(c.b, c.handle);
  return {};
}

Value commitHit(C c) {
  QueryCommitOp::create(c.b, c.handle, c.x);
  return {};
}

constexpr Builtin ofPipeline(StringLiteral name, StringLiteral signature,
                             Value (*lower)(C), Traits traits = Traits::Effects,
                             uint8_t minorModel = 3) {
  return {name, signature, Scalars::Any, lower, traits, minorModel};
}

template <P Property>
constexpr Builtin ofRay(StringLiteral name, StringLiteral signature) {
  return ofPipeline(name, signature, readOfPipeline<Property>, Traits::None,
                    Property == P::GeometryIndex ? 5 : 3);
}

constexpr Builtin ofQuery(StringLiteral name, StringLiteral signature,
                          Value (*lower)(C), Traits traits = Traits::Effects) {
  return {name,
          signature,
          Scalars::Any,
          lower,
          traits,
          5,
          [](const ObjectClass &o) { return o.family == ObjectClass::Query; }};
}

template <P Property>
constexpr Builtin ofHit(StringLiteral name, StringLiteral signature) {
  return ofQuery(name, signature, readOfQuery<Property>, Traits::None);
}

// clang-format off
constexpr StringLiteral givesBool = "bool ()", givesUint = "uint ()", givesFloat = "float ()",
  givesFloat2 = "float2 ()", givesFloat3 = "float3 ()", gives3x4 = "float3x4 ()", gives4x3 = "float4x3 ()";

constexpr Builtin rayBuiltins[] = {
  ofPipeline("TraceRay", "void (RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroup, "
             "uint multiplier, uint miss, RayDesc ray, out Struct payload)", traceRay),
  ofPipeline("CallShader", "void (uint index, out Struct data)", callShader),
  ofPipeline("ReportHit", "bool (float distance, uint kind, Struct attributes)", reportHit),
  ofPipeline("IgnoreHit", "void ()", endHit<HitVerdict::Ignore>),
  ofPipeline("AcceptHitAndEndSearch", "void ()", endHit<HitVerdict::AcceptAndEndSearch>),
  ofRay<P::LaunchIndex>("DispatchRaysIndex", "uint3 ()"), ofRay<P::LaunchSize>("DispatchRaysDimensions", "uint3 ()"),
  ofRay<P::WorldOrigin>("WorldRayOrigin", givesFloat3), ofRay<P::WorldDirection>("WorldRayDirection", givesFloat3),
  ofRay<P::ObjectOrigin>("ObjectRayOrigin", givesFloat3), ofRay<P::ObjectDirection>("ObjectRayDirection", givesFloat3),
  ofRay<P::TMin>("RayTMin", givesFloat), ofRay<P::T>("RayTCurrent", givesFloat),
  ofRay<P::Flags>("RayFlags", givesUint), ofRay<P::HitKind>("HitKind", givesUint),
  ofRay<P::InstanceIndex>("InstanceIndex", givesUint), ofRay<P::InstanceId>("InstanceID", givesUint),
  ofRay<P::GeometryIndex>("GeometryIndex", givesUint), ofRay<P::PrimitiveIndex>("PrimitiveIndex", givesUint),
  ofRay<P::ObjectToWorld>("ObjectToWorld", gives3x4), ofRay<P::WorldToObject>("WorldToObject", gives3x4),
  ofRay<P::ObjectToWorld>("ObjectToWorld3x4", gives3x4), ofRay<P::WorldToObject>("WorldToObject3x4", gives3x4),
  ofRay<P::ObjectToWorld>("ObjectToWorld4x3", gives4x3), ofRay<P::WorldToObject>("WorldToObject4x3", gives4x3),

  ofQuery("TraceRayInline", "void (RaytracingAccelerationStructure scene, uint flags, uint mask, RayDesc ray)",
          traceInline),
  ofQuery("Proceed", givesBool, [](C c) -> Value { return QueryProceedOp::create(c.b, c.handle); }),
  ofQuery("Abort", "void ()", abortQuery),
  ofQuery("CommitNonOpaqueTriangleHit", "void ()", commitHit),
  ofQuery("CommitProceduralPrimitiveHit", "void (float distance)", commitHit),
  ofHit<P::Flags>("RayFlags", givesUint), ofHit<P::TMin>("RayTMin", givesFloat),
  ofHit<P::WorldOrigin>("WorldRayOrigin", givesFloat3), ofHit<P::WorldDirection>("WorldRayDirection", givesFloat3),
  ofHit<P::Status>("CandidateType", givesUint), ofHit<P::Status>("CommittedStatus", givesUint),
  ofHit<P::IsNonOpaqueBox>("CandidateProceduralPrimitiveNonOpaque", givesBool),
  ofHit<P::T>("CandidateTriangleRayT", givesFloat), ofHit<P::T>("CommittedRayT", givesFloat),
  ofHit<P::ObjectToWorld>("CandidateObjectToWorld3x4", gives3x4),
  ofHit<P::ObjectToWorld>("CommittedObjectToWorld3x4", gives3x4),
  ofHit<P::ObjectToWorld>("CandidateObjectToWorld4x3", gives4x3),
  ofHit<P::ObjectToWorld>("CommittedObjectToWorld4x3", gives4x3),
  ofHit<P::WorldToObject>("CandidateWorldToObject3x4", gives3x4),
  ofHit<P::WorldToObject>("CommittedWorldToObject3x4", gives3x4),
  ofHit<P::WorldToObject>("CandidateWorldToObject4x3", gives4x3),
  ofHit<P::WorldToObject>("CommittedWorldToObject4x3", gives4x3),
  ofHit<P::IsFrontFace>("CandidateTriangleFrontFace", givesBool),
  ofHit<P::IsFrontFace>("CommittedTriangleFrontFace", givesBool),
  ofHit<P::Barycentrics>("CandidateTriangleBarycentrics", givesFloat2),
  ofHit<P::Barycentrics>("CommittedTriangleBarycentrics", givesFloat2),
  ofHit<P::InstanceIndex>("CandidateInstanceIndex", givesUint),
  ofHit<P::InstanceIndex>("CommittedInstanceIndex", givesUint),
  ofHit<P::InstanceId>("CandidateInstanceID", givesUint),
  ofHit<P::InstanceId>("CommittedInstanceID", givesUint),
  ofHit<P::GeometryIndex>("CandidateGeometryIndex", givesUint),
  ofHit<P::GeometryIndex>("CommittedGeometryIndex", givesUint),
  ofHit<P::PrimitiveIndex>("CandidatePrimitiveIndex", givesUint),
  ofHit<P::PrimitiveIndex>("CommittedPrimitiveIndex", givesUint),
  ofHit<P::ObjectOrigin>("CandidateObjectRayOrigin", givesFloat3),
  ofHit<P::ObjectOrigin>("CommittedObjectRayOrigin", givesFloat3),
  ofHit<P::ObjectDirection>("CandidateObjectRayDirection", givesFloat3),
  ofHit<P::ObjectDirection>("CommittedObjectRayDirection", givesFloat3),
  ofHit<P::HitGroupOffset>("CandidateInstanceContributionToHitGroupIndex", givesUint),
  ofHit<P::HitGroupOffset>("CommittedInstanceContributionToHitGroupIndex", givesUint),
};
// clang-format on

} // namespace

BuiltinFamily getRayBuiltins() { return {"Rays", rayBuiltins}; }

} // namespace mlir::hlslres::frontend
