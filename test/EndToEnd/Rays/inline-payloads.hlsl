// REQUIRES: newer-lavapipe
// RUN: %{run-stages} --stages=lib --only=spirv

// Payloads whose storage class the shader spells out.

RaytracingAccelerationStructure Scene : register(t0);
RWStructuredBuffer<uint> Out : register(u0);
struct Payload { uint value; };

[[vk::ext_instruction(/*OpTraceRayKHR*/ 4445)]]
void trace(RaytracingAccelerationStructure scene, uint flags, uint mask, uint offset, uint stride, uint miss, float3 origin,
           float start, float3 direction, float end, [[vk::ext_reference, vk::ext_storage_class(5338)]] Payload payload);
[[vk::ext_instruction(/*OpExecuteCallableKHR*/ 4446)]] void call(uint index, [[vk::ext_reference]] Payload data);

[[vk::ext_storage_class(/*RayPayloadKHR*/ 5338)]] static Payload Outgoing;

void traceAgain(inout Payload payload) { trace(Scene, 0, 0xFF, 0, 0, 0, 9, 0, 1, 1, payload); }

[shader("raygeneration")]
void generate() {
  Outgoing.value = 1;
  trace(Scene, 0, 0xFF, 0, 0, 0, 9, 0, 1, 1, Outgoing);
  Out[0] = Outgoing.value;
  traceAgain(Outgoing);
  Out[1] = Outgoing.value;
  [[vk::ext_storage_class(/*CallableDataKHR*/ 5328)]] Payload data = Outgoing;
  call(0, data);
  Out[2] = data.value;
}

[shader("miss")] void miss(inout Payload payload) { payload.value += 10; }
[shader("callable")] void twice(inout Payload data) { data.value *= 2; }

// JOB: trace generate 1 1 1
// JOB: AccelerationStructure Scene t0
// JOB: triangles Far : 0 0 4  0 4 4  4 0 4
// JOB: instance Scene Far
// JOB: miss miss
// JOB: callable twice
// JOB: RWStructuredBuffer Out u0 : 0*3
// JOB: expect Out : 11 21 42
