// RUN: %{run-both} --only dxil --model=6_6

#include "../Inputs/expect.h"

float read(StructuredBuffer<float> buffer) { return buffer[1]; }

[numthreads(1, 1, 1)] void main() {
  RWByteAddressBuffer words = ResourceDescriptorHeap[ZERO + 1];
  words.Store(0, 5);
  EXPECT(read(ResourceDescriptorHeap[0]) == 2 && words.Load(0) == 5);
}

// JOB: StructuredBuffer Heap[0] heap : f32 1 2
// JOB: RWByteAddressBuffer Heap[1] heap : 0
// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 1 0
