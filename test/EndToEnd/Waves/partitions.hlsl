// REQUIRES: newer-lavapipe
// RUN: %{run-stages} --stages=cs

RWStructuredBuffer<uint4> Out : register(u0);

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
  uint4 mask = WaveMatch(float2(id == 1, 3));
  Out[id] = uint4(mask.x, WaveMultiPrefixSum(id + 1, mask) + 100 * WaveMultiPrefixProduct(id + 2, mask),
                  WaveMultiPrefixBitOr(1u << id, mask), WaveMultiPrefixCountBits(id != 2, mask));
}

// JOB: RWStructuredBuffer Out u0 : 0*16
// JOB: expect Out : 13 100 0 0  2 100 0 0  13 201 1 1  13 804 5 1
