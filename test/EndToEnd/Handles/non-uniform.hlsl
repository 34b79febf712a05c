// The executor refuses an index that differs between lanes without its mark.
// Debian's lavapipe cannot index that way.
// RUN: %{run-both} --only=dxil --model=6_0
// RUN: %{run-both-from-ir} --only=dxil --model=6_0
// RUN: %{run-both} --only=dxil --model=6_6

StructuredBuffer<uint> Tables[] : register(t0);
RWStructuredBuffer<uint2> Out : register(u0);

uint readNext(uint index) { return Tables[index + 1][0]; }

[numthreads(2, 1, 1)]
void main(uint index : SV_GroupIndex) {
  StructuredBuffer<uint> chosen = Tables[0];
  if (index == 0)
    chosen = Tables[2];
  Out[index] = uint2(readNext(NonUniformResourceIndex(index)), chosen[0]);
}

// JOB: StructuredBuffer Tables[0] t0 : 10
// JOB: StructuredBuffer Tables[1] t0 : 11
// JOB: StructuredBuffer Tables[2] t0 : 12
// JOB: RWStructuredBuffer Out u0 : 0*4
// JOB: expect Out : 11 12 12 10
