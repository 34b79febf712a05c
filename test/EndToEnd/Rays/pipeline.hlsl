// REQUIRES: newer-lavapipe
// RUN: %{run-stages} --stages=lib

// All six stages, with a shader record for each.

RaytracingAccelerationStructure Scene : register(t0, space1);
RWStructuredBuffer<float4> Out : register(u0);

struct Record { float value; };
[[vk::shader_record_ext]] ConstantBuffer<Record> Own : register(b0, space2);

struct Payload { float4 values; uint wanted; };
struct Sphere { float2 marks[2]; };
struct Scaled { float value; };

[shader("raygeneration")]
void generate() {
  uint id = DispatchRaysIndex().x + DispatchRaysDimensions().x * DispatchRaysIndex().y;
  RayDesc ray = {float3(id == 3 ? 11 : 1, 0.5, 0), 0.25, float3(0, 0, 1), 100};
  Payload payload = {Own.value.xxxx, id};
  TraceRay(Scene, id == 5 ? RAY_FLAG_SKIP_CLOSEST_HIT_SHADER : 0, id == 4 ? 2 : 0xFF, 0, 1, 1, ray, payload);
  Out[id] = payload.values;
}

void ignoreOthers(uint wanted) {
  if (PrimitiveIndex() != wanted)
    IgnoreHit();
}

[shader("anyhit")]
void filter(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
  ignoreOthers(payload.wanted);
  payload.values.w = 50 + RayTCurrent();
  if (payload.wanted == 1)
    AcceptHitAndEndSearch();
  payload.values.w += 10;
}

[shader("closesthit")]
void shadeTriangle(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
  payload.values.xyz = float3(Own.value + GeometryIndex(), attributes.barycentrics.x, HitKind());
}

[shader("intersection")]
void intersect() {
  Sphere sphere = {0, ObjectRayOrigin().x, Own.value, ObjectRayDirection().z};
  ReportHit(3, 5, sphere);
}

[shader("closesthit")]
void shadeBox(inout Payload payload, Sphere sphere) {
  Scaled scaled = {sphere.marks[1].x};
  CallShader(0, scaled);
  payload.values = float4(scaled.value, sphere.marks[0].y + ObjectToWorld3x4()[0][3], HitKind() + 10 * InstanceID(), RayTCurrent());
}

[shader("callable")]
void scale(inout Scaled scaled) { scaled.value *= Own.value; }

[shader("miss")]
void missWrongly(inout Payload payload) { payload.values = -1; }

[shader("miss")]
void miss(inout Payload payload) { payload.values = float4(Own.value, WorldRayOrigin().y, RayTMin(), RayTCurrent()); }

// JOB: trace generate 3 2 1
// JOB: AccelerationStructure Scene t0 space=1
// JOB: triangles Far : 0 0 4  0 4 4  4 0 4
// JOB: triangles Glass opaque=0 : 0 0 1  0 4 1  4 0 1   0 0 2  4 0 2  0 4 2
// JOB: boxes Box opaque=0 : 0 0 1  1 1 3
// JOB: instance Scene Far,Glass id=7 mask=1
// JOB: instance Scene Box id=9 mask=2 hit-group=2 : 2 0 0 10  0 2 0 0  0 0 2 0
// JOB: ShaderRecord Own b0 space=2 : f32 6
// JOB: miss missWrongly
// JOB: miss miss : f32 8
// JOB: hit-group closest=shadeTriangle : f32 100
// JOB: hit-group closest=shadeTriangle any=filter : f32 200
// JOB: hit-group closest=shadeBox intersection=intersect : f32 300
// JOB: callable scale : f32 2
// JOB: RWStructuredBuffer Out u0 : 0*24
// JOB: expect Out tolerance=0.001 : f32
// JOB:   201 0.125 254 61   201 0.25 255 52   100 0.125 254 6
// JOB:   600 10.5 95 3      8 0.5 0.25 100    6 6 6 6
