// Each round of an unrolled loop keeps its own lanes before a break.
// RUN: %{run-both}
// RUN: %{run-both-from-ir}

RWStructuredBuffer<uint> Out : register(u0);

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
  uint mask = 0;
  [unroll] for (uint round = 0; round < 2; ++round) {
    if (index % 2 == round) {
      mask = WaveActiveSum(1u << index);
      break;
    }
  }
  Out[index] = mask * 100 + WaveActiveSum(1u);
}

// JOB: RWStructuredBuffer Out u0 : 0*4
// JOB: expect Out : 504 1004 504 1004
