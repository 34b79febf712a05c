// In HLSL 2016 a whole constant exponent multiplies, so a base may be negative.
// RUN: %{run-both} -HV 2016

#include "../Inputs/expect.h"

[numthreads(1, 1, 1)] void main() {
  float base = ZERO - 2;
  float eight = 8;
  EXPECT(pow(base, 5) == -32);
  EXPECT(pow(base.xx, float2(-3, -3)) == -0.125);
  EXPECT(pow(base, eight) == 256);
  EXPECT(abs(pow(-base, 2.5) - 5.65685) < 0.001);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 4 0
