// RUN: %{run-both} --only dxil -denorm preserve

#include "../Inputs/expect.h"

[numthreads(1, 1, 1)] void main() {
  float tiny = asfloat(ZERO + 1);
  EXPECT(asuint(tiny + tiny) == 2);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 1 0
