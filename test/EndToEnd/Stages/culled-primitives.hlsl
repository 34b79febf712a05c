// REQUIRES: newer-lavapipe
// RUN: %{run-stages} --stages=ms,ps

struct Corner { float4 position : SV_Position; };
struct Face { bool isCulled : SV_CullPrimitive; uint number : SV_PrimitiveID; };

[numthreads(1, 1, 1)] [outputtopology("triangle")]
void meshMain(out vertices Corner corners[3], out indices uint3 triangles[2], out primitives Face faces[2]) {
  SetMeshOutputCounts(3, 2);
  corners[0].position = float4(-1, 1, 0, 1);
  corners[1].position = float4(3, 1, 0, 1);
  corners[2].position = float4(-1, -3, 0, 1);
  for (uint index = 0; index < 2; ++index) {
    triangles[index] = uint3(0, 1, 2);
    Face face = {index == 1, 40 + index};
    faces[index] = face;
  }
}

uint pixelMain(uint number : SV_PrimitiveID) : SV_Target { return number; }

// JOB: draw-meshes 1 1 1
// JOB: RenderTarget Color format=u32 size=1x1
// JOB: expect Color : 40
