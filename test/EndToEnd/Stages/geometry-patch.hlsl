// Only Direct3D lets a geometry shader take a patch.
// RUN: %{run-stages} --stages=vs,gs,ps --only=dxil
// RUN: hlslres-compile %s -T gs_6_0 -E geometryMain -Fo %t.dxil -Fc - | grep -F '!{i32 12, i32 3, i32 1, i32 5, i32 1}'
// RUN: not hlslres-compile %s -T gs_6_0 -E geometryMain -spirv -Fo %t.spv 2>&1 \
// RUN:   | grep "hlsl:.* error: on Vulkan, a geometry shader cannot take a patch"

struct Point { float value : VALUE; };
struct Corner { float4 position : SV_Position; nointerpolation float4 color : COLOR; };

Point vertexMain(uint id : SV_VertexID) { return (Point)(id * id); }

[maxvertexcount(3)]
void geometryMain(InputPatch<Point, 5> points, uint patch : SV_PrimitiveID, inout TriangleStream<Corner> stream) {
  const float2 corners[] = {float2(0, 1), float2(1, 1), float2(0, -5)};
  for (uint corner = 0; corner < 3; ++corner) {
    Corner made = {corners[corner] + float2(patch - 1.0, 0), 0, 1,
                   points[0].value, points[patch + 1].value, points[points.Length - 1].value, patch};
    stream.Append(made);
  }
}

float4 pixelMain(Corner corner) : SV_Target { return corner.color; }

// JOB: draw 10 stages=vs,gs,ps primitive=5
// JOB: RenderTarget Color size=2x1
// JOB: expect Color : f32 0 1 16 0  25 49 81 1
