// RUN: %{run-both} --only spirv -fspv-use-legacy-buffer-matrix-order

#include "../Inputs/expect.h"

RWByteAddressBuffer Bytes : register(u1);

[numthreads(1, 1, 1)] void main() {
  int3x2 m = Bytes.Load<int3x2>(0);
  EXPECT(m == int3x2(1, 2, 3, 4, 5, 6));
  Bytes.Store(0, m * 10);
  EXPECT(Bytes.Load(4) == 20);
}

// JOB: RWByteAddressBuffer Bytes u1 : 1 2 3 4 5 6
// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 2 0
