// RUN: %{run-both}
// RUN: %{run-both-from-ir}

// Clang 22 reads the wrong member behind padding or a vector of three.
struct Inner { float a; float4 b; float3 c; float d; };
cbuffer Constants : register(b0) { float first; Inner items[2]; };
struct Flags { uint low : 3; uint high : 9; float after; };
RWStructuredBuffer<Flags> Out : register(u1);

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  Out[0].low = items[0].b.y;
  Out[0].high = items[zero + 1].c.z;
  Out[0].after = items[1].d + first;
}

// JOB: ConstantBuffer Constants b0 : f32 0.5 _ _ _  1 _ _ _ 2 3 4 5 6 7 8 9  11 _ _ _ 12 13 14 15 16 17 18 19
// JOB: RWStructuredBuffer Out u1 : 0 0
// JOB: expect Out : 147 f32 19.5
