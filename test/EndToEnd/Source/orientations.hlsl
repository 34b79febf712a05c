// RUN: %{run-both}

// `*` works on each element, whatever the orientations.
struct Pair { row_major float2x4 rows; float4x2 columns; };
#pragma pack_matrix(row_major)
cbuffer Constants : register(b0) { float2x3 Packed; column_major float2x2 Square; };
#pragma pack_matrix(column_major)
RWStructuredBuffer<Pair> Pairs : register(u1);
RWStructuredBuffer<float2> Out : register(u2);

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  float2x3 packed = Packed;
  float2x2 square = Square;
  Out[0] = mul(packed, float3(1, 10, 100));
  Out[1] = mul(float3(1, 10, 100), transpose(packed));
  Out[2] = (square * square)[0];
  Out[3] = mul(square, square)[0];
  Out[4] = float2(determinant(square), Packed[zero + 1][zero + 2]);
  bool2x2 large = {false, true, true, true}, left = {true, false, true, false};
  Out[5] = float2(and(large, left)[1][0], and(large, left)[0][1]);
  Pairs[0].rows = transpose(Pairs[0].columns);
  Pairs[0].rows[1][zero + 2] = -1;
}

// JOB: ConstantBuffer Constants b0 : f32 1 2 3 _ 4 5 6 _  1 3 _ _ 2 4 _ _
// JOB: RWStructuredBuffer Pairs u1 : f32 0*8 1 2 3 4 5 6 7 8
// JOB: RWStructuredBuffer Out u2 : f32 0*12
// JOB: expect Out : f32 321 654  321 654  1 4  7 10  -2 6  1 0
// JOB: expect Pairs : f32 1 2 3 4 5 6 -1 8  1 2 3 4 5 6 7 8
