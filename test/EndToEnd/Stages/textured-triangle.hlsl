// RUN: %{run-both} --draw --model=6_0
// RUN: %{run-both} --draw --model=6_6

Texture2D<float4> Albedo : register(t0);
SamplerState Nearest : register(s1);
cbuffer View : register(b2) { float2 Scale; float Alpha; }

struct Varyings {
  float4 position : SV_Position;
  float2 uv : TEXCOORD0;
};

Varyings vertexMain(float2 position : POSITION, float2 uv : TEXCOORD0) {
  Varyings result;
  result.position = float4(position * Scale, 0, 1);
  result.uv = uv;
  return result;
}

float4 pixelMain(Varyings pixel) : SV_Target {
  return float4(Albedo.Sample(Nearest, pixel.uv).rgb, Alpha);
}

// JOB: draw 3
// JOB: VertexBuffer Position location=0 format=f32x2 : -0.5 0.5  0.625 0.5  -0.5 -0.625
// JOB: VertexBuffer UV location=1 format=f32x2 : 0 0  1.125 0  0 1.125
// JOB: Texture2D Albedo t0 format=unorm8x4 size=2x2 : 255 0 0 0  0 255 0 0  0 0 255 0  9 9 9 0
// JOB: Sampler Nearest s1
// JOB: ConstantBuffer View b2 : f32 2 2 1 _
// JOB: RenderTarget Color format=unorm8x4 size=4x4
// JOB: expect Color :
// JOB:   0xFF0000FF 0xFF0000FF 0xFF00FF00 0xFF00FF00
// JOB:   0xFF0000FF 0xFF0000FF 0xFF00FF00 0
// JOB:   0xFFFF0000 0xFFFF0000 0          0
// JOB:   0xFFFF0000 0          0          0
