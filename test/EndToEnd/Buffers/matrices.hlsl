// RUN: %{run-both}

cbuffer Constants : register(b0) {
  float2x3 Columns;
  row_major float2x3 Rows;
  float3 Point;
}
RWStructuredBuffer<float2> Out : register(u1);
RWStructuredBuffer<float3x2> Transposed : register(u2);

[numthreads(1, 1, 1)]
void main() {
  Out[0] = mul(Columns, Point);
  Out[1] = mul(Rows, Point);
  Transposed[0] = transpose(Columns);
}

// JOB: ConstantBuffer Constants b0 : f32 1 4 _ _ 2 5 _ _ 3 6 _ _
// JOB:   6 5 4 _ 3 2 1 _  1 10 100 _
// JOB: RWStructuredBuffer Out u1 : 0*4
// JOB: expect Out : f32 321 654 456 123
// JOB: d3d12 RWStructuredBuffer Transposed u2 : 0*6
// JOB: d3d12 expect Transposed : f32 1 2 3 4 5 6
// JOB: vulkan RWStructuredBuffer Transposed u2 : 0*8
// JOB: vulkan expect Transposed : f32 1 2 3 0 4 5 6 0
