// RUN: %{run-both}
// RUN: %{run-both-from-ir}

struct Light { float range; float3 color; };

cbuffer Constants : register(b0) {
  uint Index;
  float2 Pair;
  float List[3];
  float After;
  Light Lights[2];
  double Wide;
}
RWStructuredBuffer<float> Out : register(u1);

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Pair.y;
  Out[1] = List[Index + 1];
  Out[2] = After;
  Out[3] = Lights[Index].color.z;
  Out[4] = Lights[0].color[Index];
  Out[5] = (float)Wide;
}

// JOB: d3d12 ConstantBuffer Constants b0 : 1 f32 2 3 _  4 _*3 5 _*3 6 7 _ _
// JOB:   8 9 10 11  12 13 14 15  f64 16 _
// JOB: vulkan ConstantBuffer Constants b0 : 1 f32 2 3 _  4 _*3 5 _*3 6 _*3  7 _*3
// JOB:   8 9 10 11  12 13 14 15  f64 16 _
// JOB: RWStructuredBuffer Out u1 : 0*6
// JOB: expect Out : f32 3 6 7 15 10 16
