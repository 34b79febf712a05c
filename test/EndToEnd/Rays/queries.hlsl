// REQUIRES: newer-lavapipe
// RUN: %{run-stages} --stages=cs

RaytracingAccelerationStructure Scene : register(t0, space1);
RWStructuredBuffer<float4> Out : register(u0);

typedef RayQuery<RAY_FLAG_NONE> Query;

void finish(Query query, uint wanted) {
  while (query.Proceed()) {
    if (query.CandidateType() == CANDIDATE_PROCEDURAL_PRIMITIVE)
      query.CommitProceduralPrimitiveHit(3 + query.CandidateObjectRayOrigin().x);
    else if (query.CandidatePrimitiveIndex() == wanted)
      query.CommitNonOpaqueTriangleHit();
  }
}

[numthreads(6, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  RayDesc ray = {float3(id == 3 ? 11 : 1, 0.5, 0), 0, float3(0, 0, 1), 100};
  Query query;
  query.TraceRayInline(Scene, id == 5 ? RAY_FLAG_CULL_BACK_FACING_TRIANGLES | RAY_FLAG_FORCE_OPAQUE : 0, id == 4 ? 2 : 0xFF, ray);
  finish(query, id);

  Out[2 * id] = float4(query.CommittedStatus(), 0, 0, 0);
  if (query.CommittedStatus() == COMMITTED_NOTHING)
    return;
  Out[2 * id].yzw = float3(query.CommittedRayT(), query.CommittedInstanceID(),
                           10 * query.CommittedGeometryIndex() + query.CommittedPrimitiveIndex());
  if (query.CommittedStatus() == COMMITTED_TRIANGLE_HIT)
    Out[2 * id + 1] = float4(query.CommittedTriangleBarycentrics(), query.CommittedTriangleFrontFace(), query.WorldRayOrigin().y);
  else
    Out[2 * id + 1] = float4(query.CommittedObjectToWorld3x4()[0][3], query.CommittedWorldToObject4x3()[3][0],
                             query.CommittedInstanceIndex(), query.CommittedInstanceContributionToHitGroupIndex());
}

// JOB: AccelerationStructure Scene t0 space=1
// JOB: triangles Far : 0 0 4  0 4 4  4 0 4
// JOB: triangles Glass opaque=0 : 0 0 1  0 4 1  4 0 1   0 0 2  4 0 2  0 4 2
// JOB: boxes Box opaque=0 : 0 0 1  1 1 3
// JOB: instance Scene Far,Glass id=7 mask=1
// JOB: instance Scene Box id=9 mask=2 hit-group=2 : 2 0 0 10  0 2 0 0  0 0 2 0
// JOB: RWStructuredBuffer Out u0 : 0*48
// JOB: expect Out tolerance=0.001 : f32
// JOB:   1 1 7 10   0.125 0.25 1 0.5
// JOB:   1 2 7 11   0.25 0.125 0 0.5
// JOB:   1 4 7 0    0.125 0.25 1 0.5
// JOB:   2 3.5 9 0  10 -5 1 2
// JOB:   0 0 0 0    0 0 0 0
// JOB:   1 1 7 10   0.125 0.25 1 0.5
