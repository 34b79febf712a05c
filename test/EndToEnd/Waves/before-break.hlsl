// Lanes that leave a loop in different iterations do not meet before the break.
// RUN: %{run-both}
// RUN: %{run-both-from-ir}

RWStructuredBuffer<uint> Keys : register(u0);
RWStructuredBuffer<uint2> Out : register(u1);

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
  uint key = Keys[index], inside = 0;
  for (uint round = 0; round < 8; ++round) {
    if (round == key) {
      inside = WaveActiveSum(1u << index);
      break;
    }
  }
  Out[index] = uint2(inside, WaveActiveSum(1u << index));
}

// JOB: RWStructuredBuffer Keys u0 : 2 0 2 5
// JOB: RWStructuredBuffer Out u1 : 0*8
// JOB: expect Out : 5 15  2 15  5 15  8 15
