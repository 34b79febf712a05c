// The builtins that are checked, so that a header may hold them, but refused
// where an entry point reaches them.

#include "Builtin.h"

namespace mlir::hlslres::frontend {
namespace {

constexpr Builtin unlowered(StringLiteral name, StringLiteral signature,
                            bool (*isMethodOf)(const ObjectClass &) = nullptr) {
  return {name, signature, Scalars::Any, nullptr, Traits::Effects,
          0,    isMethodOf};
}

using O = const ObjectClass &;
constexpr auto isQuery = [](O o) { return o.name == "RayQuery"; };
constexpr auto isStream = [](O o) { return o.name.ends_with("Stream"); };
constexpr auto isFeedback = [](O o) { return o.name.starts_with("Feedback"); };
constexpr auto isSubpass = [](O o) { return o.name.starts_with("Subpass"); };

constexpr auto isRecord = [](O o) { return o.name.contains("Record"); };
constexpr auto isNode = [](O o) { return o.name.contains("Node"); };
constexpr auto isNodeOutput = [](O o) { return o.name == "NodeOutput"; };

constexpr Builtin ofQuery(StringLiteral name, StringLiteral signature) {
  return unlowered(name, signature, isQuery);
}

// clang-format off
constexpr StringLiteral
  getsUint = "uint ()", getsFloat = "float ()", getsFloat3 = "float3 ()",
  gets3x4 = "float3x4 ()", gets4x3 = "float4x3 ()", ofMask = "T* (T* value, uint4 mask)",
  ofOldSampler = "float4 (any sampler, any location[, any ddx, any ddy])",
  ofFeedback = "void (any texture, SamplerState sampler, any location[, any a, any b, any c])",
  ofTessFactors = "void (any edges, any scale, out any rounded, out any inside[, out any unrounded])";

constexpr Builtin unloweredBuiltins[] = {
  unlowered("abort", "void ()"), unlowered("DebugBreak", "void ()"),
  unlowered("printf", "void (string format[, any a, any b, any c, any d, any e, any f, any g, any h, "
            "any i, any j, any k, any l, any m, any n, any o, any p])"),
  unlowered("Barrier", "void (any memory, uint semantics)"),
  unlowered("IsHelperLane", "bool ()"),
  unlowered("EvaluateAttributeAtSample", "T* (T* value, uint sample)"),
  unlowered("EvaluateAttributeCentroid", "T* (T* value)"),
  unlowered("EvaluateAttributeSnapped", "T* (T* value, int2 offset)"),
  unlowered("GetAttributeAtVertex", "T* (T* value, uint vertex)"),
  unlowered("GatherRaw", "S4 (SamplerState sampler, floatC location[, int2 offset, out uint status])",
            [](O o) { return o.hasMips() && o.getNumDimensions() == 2; }),
  unlowered("InterlockedExchange", "void (out float destination, float value, out float original)"),
  unlowered("InterlockedCompareStoreFloatBitwise", "void (out float destination, float compare, float value)"),
  unlowered("InterlockedCompareExchangeFloatBitwise",
            "void (out float destination, float compare, float value, out float original)"),
  unlowered("WaveMatch", "uint4 (T* value)"),
  unlowered("WaveMultiPrefixBitAnd", ofMask), unlowered("WaveMultiPrefixBitOr", ofMask),
  unlowered("WaveMultiPrefixBitXor", ofMask), unlowered("WaveMultiPrefixProduct", ofMask),
  unlowered("WaveMultiPrefixSum", ofMask),
  unlowered("WaveMultiPrefixCountBits", "uint (bool value, uint4 mask)"),
  unlowered("tex1D", ofOldSampler), unlowered("tex2D", ofOldSampler), unlowered("tex3D", ofOldSampler),
  unlowered("texCUBE", ofOldSampler), unlowered("tex2Dbias", ofOldSampler),
  unlowered("tex2Dgrad", ofOldSampler), unlowered("tex2Dlod", ofOldSampler),
  unlowered("tex2Dproj", ofOldSampler),

  unlowered("SubpassLoad", "E ()", isSubpass), unlowered("SubpassLoad", "E (int sample)", isSubpass),
  unlowered("WriteSamplerFeedback", ofFeedback, isFeedback),
  unlowered("WriteSamplerFeedbackBias", ofFeedback, isFeedback),
  unlowered("WriteSamplerFeedbackGrad", ofFeedback, isFeedback),
  unlowered("WriteSamplerFeedbackLevel", ofFeedback, isFeedback),
  unlowered("GetDimensions", "void (out uint width, out uint height[, out uint elements])", isFeedback),

  unlowered("Append", "void (E vertex)", isStream), unlowered("RestartStrip", "void ()", isStream),
  unlowered("SetMeshOutputCounts", "void (uint vertices, uint primitives)"),
  unlowered("DispatchMesh", "void (uint x, uint y, uint z, any payload)"),
  unlowered("ProcessIsolineTessFactors", ofTessFactors),
  unlowered("Process2DQuadTessFactorsAvg", ofTessFactors), unlowered("Process2DQuadTessFactorsMax", ofTessFactors),
  unlowered("Process2DQuadTessFactorsMin", ofTessFactors), unlowered("ProcessQuadTessFactorsAvg", ofTessFactors),
  unlowered("ProcessQuadTessFactorsMax", ofTessFactors), unlowered("ProcessQuadTessFactorsMin", ofTessFactors),
  unlowered("ProcessTriTessFactorsAvg", ofTessFactors), unlowered("ProcessTriTessFactorsMax", ofTessFactors),
  unlowered("ProcessTriTessFactorsMin", ofTessFactors),

  unlowered("TraceRay", "void (RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroup, "
            "uint multiplier, uint miss, RayDesc ray, out any payload)"),
  unlowered("ReportHit", "bool (float distance, uint kind, any attributes)"),
  unlowered("CallShader", "void (uint index, out any parameter)"),
  unlowered("IgnoreHit", "void ()"), unlowered("AcceptHitAndEndSearch", "void ()"),
  unlowered("DispatchRaysIndex", "uint3 ()"), unlowered("DispatchRaysDimensions", "uint3 ()"),
  unlowered("WorldRayOrigin", getsFloat3), unlowered("WorldRayDirection", getsFloat3),
  unlowered("ObjectRayOrigin", getsFloat3), unlowered("ObjectRayDirection", getsFloat3),
  unlowered("RayTMin", getsFloat), unlowered("RayTCurrent", getsFloat),
  unlowered("PrimitiveIndex", getsUint), unlowered("InstanceID", getsUint),
  unlowered("InstanceIndex", getsUint), unlowered("GeometryIndex", getsUint),
  unlowered("HitKind", getsUint), unlowered("RayFlags", getsUint),
  unlowered("ObjectToWorld", gets3x4), unlowered("WorldToObject", gets3x4),
  unlowered("ObjectToWorld3x4", gets3x4), unlowered("WorldToObject3x4", gets3x4),
  unlowered("ObjectToWorld4x3", gets4x3), unlowered("WorldToObject4x3", gets4x3),

  unlowered("GetRemainingRecursionLevels", getsUint),
  unlowered("Get", "E ()", isRecord), unlowered("Get", "E (uint index)", isRecord),
  unlowered("Count", getsUint, isNode), unlowered("IsValid", "bool ()", isNode),
  unlowered("OutputComplete", "void ()", isRecord), unlowered("FinishedCrossGroupSharing", "bool ()", isRecord),
  unlowered("GetThreadNodeOutputRecords", "ThreadNodeOutputRecords (uint count)", isNodeOutput),
  unlowered("GetGroupNodeOutputRecords", "GroupNodeOutputRecords (uint count)", isNodeOutput),
  unlowered("ThreadIncrementOutputCount", "void (uint count)", isNode),
  unlowered("GroupIncrementOutputCount", "void (uint count)", isNode),

  ofQuery("TraceRayInline", "void (RaytracingAccelerationStructure scene, uint flags, uint mask, RayDesc ray)"),
  ofQuery("Proceed", "bool ()"), ofQuery("Abort", "void ()"),
  ofQuery("CommitNonOpaqueTriangleHit", "void ()"),
  ofQuery("CommitProceduralPrimitiveHit", "void (float distance)"),
  ofQuery("CommittedStatus", getsUint), ofQuery("CandidateType", getsUint),
  ofQuery("CandidateProceduralPrimitiveNonOpaque", "bool ()"),
  ofQuery("RayFlags", getsUint), ofQuery("RayTMin", getsFloat),
  ofQuery("WorldRayOrigin", getsFloat3), ofQuery("WorldRayDirection", getsFloat3),
  ofQuery("CandidateTriangleRayT", getsFloat), ofQuery("CommittedRayT", getsFloat),
  ofQuery("CandidateObjectToWorld3x4", gets3x4), ofQuery("CommittedObjectToWorld3x4", gets3x4),
  ofQuery("CandidateObjectToWorld4x3", gets4x3), ofQuery("CommittedObjectToWorld4x3", gets4x3),
  ofQuery("CandidateWorldToObject3x4", gets3x4), ofQuery("CommittedWorldToObject3x4", gets3x4),
  ofQuery("CandidateWorldToObject4x3", gets4x3), ofQuery("CommittedWorldToObject4x3", gets4x3),
  ofQuery("CandidateTriangleFrontFace", "bool ()"), ofQuery("CommittedTriangleFrontFace", "bool ()"),
  ofQuery("CandidateTriangleBarycentrics", "float2 ()"), ofQuery("CommittedTriangleBarycentrics", "float2 ()"),
  ofQuery("CandidateInstanceIndex", getsUint), ofQuery("CommittedInstanceIndex", getsUint),
  ofQuery("CandidateInstanceID", getsUint), ofQuery("CommittedInstanceID", getsUint),
  ofQuery("CandidateGeometryIndex", getsUint), ofQuery("CommittedGeometryIndex", getsUint),
  ofQuery("CandidatePrimitiveIndex", getsUint), ofQuery("CommittedPrimitiveIndex", getsUint),
  ofQuery("CandidateObjectRayOrigin", getsFloat3), ofQuery("CommittedObjectRayOrigin", getsFloat3),
  ofQuery("CandidateObjectRayDirection", getsFloat3), ofQuery("CommittedObjectRayDirection", getsFloat3),
  ofQuery("CandidateInstanceContributionToHitGroupIndex", getsUint),
  ofQuery("CommittedInstanceContributionToHitGroupIndex", getsUint),
};
// clang-format on

} // namespace

BuiltinFamily getUnloweredBuiltins() {
  return {"Checked, but refused where an entry point reaches them",
          unloweredBuiltins};
}

} // namespace mlir::hlslres::frontend
