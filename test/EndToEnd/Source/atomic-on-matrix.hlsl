// A matrix of one number can be the target of an atomic operation.
// RUN: %{run-both}

RWStructuredBuffer<uint1x1> Sums : register(u0);
groupshared uint1x1 Counts[2];

[numthreads(4, 1, 1)] void main(uint index : SV_GroupIndex) {
  Counts[index % 2] = 0;
  GroupMemoryBarrierWithGroupSync();
  InterlockedAdd(Counts[index % 2], index);
  GroupMemoryBarrierWithGroupSync();
  InterlockedAdd(Sums[index % 2], Counts[index % 2]._m00);
}

// JOB: RWStructuredBuffer Sums u0 : 10 20
// JOB: expect Sums : 14 28
