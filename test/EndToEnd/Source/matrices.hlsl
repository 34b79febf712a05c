// RUN: %{run-both} -Wno-conversion
// RUN: %{run-both} -Wno-conversion -Zpr

#include "../Inputs/expect.h"

row_major float2x3 byRows(float first) { return float2x3(first, 2, 3, 4, 5, 6); }

[numthreads(1, 1, 1)] void main() {
  int one = ZERO + 1;
  column_major float2x3 m = byRows(one);
  float2x2 square = (float2x2)m;
  float4 listed = {square};
  float3x3 grid = (float3x3)2;
  grid[one] = m[one];
  grid._m00_m22 = grid._22_23;
  grid[2][one - 1] = 9;
  grid[0].zy = int2(7, 8);
  int2x2 whole = {1, 2, 3, one};
  EXPECT(m[1].y == 5 && m[one].zyx.zx.x == 4);
  EXPECT(listed == float4(1, 2, 4, 5));
  EXPECT(square * square == float2x2(1, 4, 16, 25));
  EXPECT(m * m == float2x3(1, 4, 9, 16, 25, 36));
  EXPECT(mul(square, square) == float2x2(9, 12, 24, 33));
  EXPECT(mul(m, float3(1, 0, 1)) == float2(4, 10));
  EXPECT(mul(float2(1, 1), m) == float3(5, 7, 9));
  EXPECT(transpose(m)[2] == float2(3, 6));
  EXPECT(determinant(square) == -3);
  EXPECT(grid == float3x3(5, 8, 7, 4, 5, 6, 9, 2, 6));
  EXPECT(whole * 0.5 == float2x2(0.5, 1, 1.5, 0.5));
  EXPECT((square > 2) == bool2x2(false, false, true, true));
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 12 0
