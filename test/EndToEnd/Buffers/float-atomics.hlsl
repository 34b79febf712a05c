// REQUIRES: newer-lavapipe
// RUN: %{run-stages} --stages=cs --model=6_8

RWStructuredBuffer<float> Floats : register(u0);
RWByteAddressBuffer Bytes : register(u1);
groupshared float Shared;

[numthreads(1, 1, 1)]
void main() {
  Shared = 1.5;
  Barrier(GROUP_SHARED_MEMORY, GROUP_SCOPE | GROUP_SYNC);
  float old;
  InterlockedExchange(Shared, 2.5, old);
  Floats[0] = old + 10 * Shared;
  InterlockedExchange(Floats[1], 3.5, old);
  Floats[2] = old;
  Bytes.InterlockedCompareStoreFloatBitwise(0, 0.0, 9);
  Bytes.InterlockedCompareExchangeFloatBitwise(4, 0.0, 9, old);
  Bytes.InterlockedExchangeFloat(8, old + 1, old);
  Floats[3] = old;
}

// JOB: RWStructuredBuffer Floats u0 : f32 0 7 0 0
// JOB: RWByteAddressBuffer Bytes u1 : f32 -0.0 0 6
// JOB: expect Floats : f32 26.5 3.5 7 6
// JOB: expect Bytes : u32 0x80000000 f32 9 1
