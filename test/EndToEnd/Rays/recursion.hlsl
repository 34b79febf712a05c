// REQUIRES: newer-lavapipe
// RUN: %{run-stages} --stages=lib

// A shader's payload and statics outlive the rays that it traces.

RaytracingAccelerationStructure Scene : register(t0, space1);
RWStructuredBuffer<uint> Out[2] : register(u0);

struct Payload { uint depth; bool isDone; float2x2 sums; };
static uint Calls = 10;

void trace(inout Payload payload) {
  RayDesc ray = {float3(0, 0, 0), 0, float3(0, 0, 1), 1};
  ++Calls;
  TraceRay(Scene, 0, 0, 0, 0, 0, ray, payload);
}

[shader("raygeneration")]
void generate() {
  Payload payload = {0, false, 1, 2, 3, 4};
  trace(payload);
  Out[0][0] = Calls;
  Out[1][0] = payload.isDone;
  Out[1][1] = payload.sums[0][1];
  Out[1][2] = payload.sums[1][0];
}

[shader("miss")]
void miss(inout Payload payload) {
  Payload inner = payload;
  inner.isDone = ++inner.depth == 3;
  if (!inner.isDone)
    trace(inner);
  payload.isDone = inner.isDone;
  payload.sums[0][1] = inner.sums[0][1] + 100 * payload.depth + Calls;
}

// JOB: trace generate 1 1 1
// JOB: AccelerationStructure Scene t0 space=1
// JOB: miss miss
// JOB: RWStructuredBuffer Out[0] u0 : 0
// JOB: RWStructuredBuffer Out[1] u0 : 0 0 0
// JOB: expect Out[0] : 11
// JOB: expect Out[1] : 1 334 3
