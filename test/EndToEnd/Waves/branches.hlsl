// Equal operations in different branches stay apart.
// RUN: %{run-both}
// RUN: %{run-both-from-ir}

RWStructuredBuffer<uint4> Out : register(u0);

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
  uint bit = 1u << index;
  uint4 masks = 0;
  if (index % 2)
    masks.x = WaveActiveSum(bit);
  else
    masks.x = WaveActiveSum(bit);

  for (uint round = 0; round < 2; ++round) {
    if (index == round)
      continue;
    masks.y = masks.y * 100 + WaveActiveSum(bit);
  }

  uint all = WaveActiveSum(bit);
  if (index > 1)
    masks.zw = uint2(all, WaveActiveSum(bit));
  Out[index] = masks;
}

// JOB: RWStructuredBuffer Out u0 : 0*16
// JOB: expect Out : 5 13 0 0  10 14 0 0  5 1413 15 12  10 1413 15 12
