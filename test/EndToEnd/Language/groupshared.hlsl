// A reduction across several waves.
// RUN: %{run-both}
// RUN: %{run-both-from-ir}

RWStructuredBuffer<uint2> Sums : register(u0);
groupshared uint2 Partial[8][8];

[numthreads(8, 8, 1)]
void main(uint3 id : SV_DispatchThreadID, uint3 local : SV_GroupThreadID,
          uint3 group : SV_GroupID, uint index : SV_GroupIndex) {
  Partial[local.y][local.x] = uint2(id.x, index);
  for (uint span = 32; span > 0; span /= 2) {
    GroupMemoryBarrierWithGroupSync();
    if (index < span)
      Partial[index / 8][index % 8] += Partial[(index + span) / 8][(index + span) % 8];
  }
  if (index == 0)
    Sums[group.x] = Partial[0][0];
}

// JOB: dispatch 2 1 1
// JOB: RWStructuredBuffer Sums u0 : 0*4
// JOB: expect Sums : 224 2016 736 2016
