// Replaces each number by the sum of those up to it. The file holds its own job:
// hlslres-run prefix-sums.hlsl

// JOB: RWStructuredBuffer Numbers u0 : u32 1 2 3 4 5 6 7 8
// JOB: print Numbers u32
// JOB: expect Numbers : u32 1 3 6 10 15 21 28 36

RWStructuredBuffer<uint> Numbers : register(u0);
groupshared uint sums[8];

[numthreads(8, 1, 1)]
void main(uint i : SV_GroupIndex) {
  uint sum = Numbers[i];
  for (uint step = 1; step < 8; step *= 2) {
    sums[i] = sum;
    GroupMemoryBarrierWithGroupSync();
    if (i >= step)
      sum += sums[i - step];
    GroupMemoryBarrierWithGroupSync();
  }
  Numbers[i] = sum;
}
