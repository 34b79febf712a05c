// RUN: %{run-both} -fvk-use-dx-layout
// RUN: %{run-both-from-ir} -fvk-use-dx-layout

// Clang 22 takes the elements as if the matrix were stored row by row.
RWStructuredBuffer<float3> Out : register(u0);

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  float4x4 whole = {1 + zero, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
  float3x4 wide = (float3x4)whole;
  float4x3 tall = (float4x3)whole;
  float3x3 square = (float3x3)whole, fromWide = (float3x3)wide, fromTall = (float3x3)tall;
  float2x3 small = (float2x3)whole;
  Out[0] = square[1];
  Out[1] = fromWide[2];
  Out[2] = fromTall[1];
  Out[3] = small[1];
  Out[4] = tall[3];
}

// JOB: RWStructuredBuffer Out u0 : 0*15
// JOB: expect Out : f32 5 6 7  9 10 11  5 6 7  5 6 7  13 14 15
