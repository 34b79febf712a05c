// Where constants lie for Direct3D.
// RUN: %{run-both} --only dxil

#include "../Inputs/expect.h"

struct Base { uint a, b; };
struct Derived : Base { uint c; };
struct Mixed { RWBuffer<uint> unused; uint first, second; };
cbuffer Frame : register(b1) { Derived derived; Mixed mixed; float2 pair[2]; float after; };
cbuffer Placed : register(b2) { float late : packoffset(c1.y); row_major int2x2 early : packoffset(c2); float first : packoffset(c0.z); };
tbuffer Texels : register(t3) { float lead; int3 rest; float2 list[2]; };
float loose = 7;
static const float fixed = 7;
ByteAddressBuffer Bytes : register(t4);
struct Rows { row_major int2x2 rows; column_major int2x2 columns; };

[numthreads(1, 1, 1)] void main() {
  EXPECT(derived.c == 3 && mixed.second == 6);
  EXPECT(pair[ZERO + 1].y == 8 && after == 9);
  EXPECT(late == 2 && first == 1 && early[1][0] == 5);
  EXPECT(lead == 1 && rest.z == 4 && list[ZERO + 1].y == 6);
  EXPECT(loose == 3 && fixed == 7);
  Rows both = Bytes.Load<Rows>(0);
  EXPECT(both.rows[0][1] == 2 && both.columns[0][1] == 7);
}

// JOB: ConstantBuffer Globals b0 : f32 3 _*3
// JOB: ConstantBuffer Frame b1 : 1 2 3 _  5 6 _ _  f32 _*4  7 8 9 _
// JOB: ConstantBuffer Placed b2 : f32 _ _ 1 _  _ 2 _ _  i32 3 4 _ _  5 6 _ _
// JOB: Buffer Texels t3 format=u32x4 : f32 1 i32 2 3 4  f32 _*4  5 6 _ _
// JOB: ByteAddressBuffer Bytes t4 : 1 2 3 4 5 6 7 8
// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 6 0
