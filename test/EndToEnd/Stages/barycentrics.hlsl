// lavapipe has no barycentrics, so the SPIR-V is only validated.
// RUN: %{run-stages} --stages=vs,ps --only=dxil
// RUN: hlslres-compile %s -T ps_6_5 -E pixelMain -spirv -fspv-target-env=vulkan1.3 -Fo %t.spv
// RUN: %{spirv-val} --target-env vulkan1.3 %t.spv

struct Corner { float4 position : SV_Position; nointerpolation float value : VALUE; };

Corner vertexMain(float2 corner : POSITION, uint id : SV_VertexID) {
  Corner made = {float4(corner, 0, 1), 10 + id};
  return made;
}

float4 pixelMain(Corner corner, float3 weights : SV_Barycentrics) : SV_Target {
  return float4(weights, GetAttributeAtVertex(corner.value, 2));
}

// JOB: draw 3
// JOB: VertexBuffer Position location=0 format=f32x2 : -1 1  3 1  -1 -7
// JOB: RenderTarget Color size=1x1
// JOB: expect Color : f32 0.625 0.25 0.125 12
