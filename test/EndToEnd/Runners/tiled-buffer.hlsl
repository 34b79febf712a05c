// Past its mapped bytes a buffer drops stores, and loads give zero and say so in their status.
// RUN: hlslres-compile %s -T cs_6_5 -Fo %t
// RUN: hlslres-dxil-run %s %t

StructuredBuffer<uint> In : register(t0);
RWStructuredBuffer<uint2> Out : register(u0);

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
  uint status;
  uint value = In.Load(index, status);
  Out[index] = uint2(value, CheckAccessFullyMapped(status));
}

// JOB: StructuredBuffer In t0 mapped=8 : 5 6 7 8
// JOB: RWStructuredBuffer Out u0 mapped=24 : 9*8
// JOB: expect Out : 5 1  6 1  0 0  9 9
