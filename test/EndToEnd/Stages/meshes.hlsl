// REQUIRES: newer-lavapipe
// RUN: %{run-stages} --stages=as,ms,ps

// Each group but the second covers one column with two triangles.

struct Payload { uint base; float2 scales[2]; };
struct Corner { float4 position : SV_Position; float value : VALUE; };
struct Face {
  [[vk::ext_decorate(5271)]] nointerpolation uint tag : TAG;
};

groupshared Payload Shared;

[numthreads(2, 1, 1)]
void amplificationMain(uint thread : SV_GroupIndex) {
  Shared.base = 100;
  Shared.scales[thread] = float2(0, 2 + thread);
  DispatchMesh(3, 1, 1, Shared);
}

[numthreads(4, 1, 1)] [outputtopology("triangle")]
void meshMain(uint thread : SV_GroupIndex, uint group : SV_GroupID, in payload Payload given,
              out vertices Corner corners[4], out indices uint3 triangles[2], out primitives Face faces[2]) {
  SetMeshOutputCounts(4, group == 1 ? 0 : 2);
  corners[thread].position = float4((group + thread % 2) * 2.0 / 3 - 1, thread / 2 ? -1 : 1, 0, 1);
  corners[thread].value = given.scales[thread % 2].y;
  if (thread < 2 && group != 1) {
    triangles[thread] = thread ? uint3(1, 3, 2) : uint3(0, 1, 2);
    faces[thread].tag = given.base + 10 * group + thread;
  }
}

float2 pixelMain(Corner corner, Face face) : SV_Target { return float2(corner.value, face.tag); }

// JOB: draw-meshes 1 1 1 stages=as,ms,ps
// JOB: RenderTarget Color format=f32x2 size=3x2
// JOB: expect Color tolerance=0.01 : f32 2.5 100  0 0  2.5 120  2.5 101  0 0  2.5 121
