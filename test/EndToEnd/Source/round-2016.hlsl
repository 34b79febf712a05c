// In HLSL 2016 a constant's half is rounded away from zero, and any other's to
// the even number.
// RUN: %{run-both} -HV 2016

#include "../Inputs/expect.h"

static const float Tie = 2.5;

[numthreads(1, 1, 1)] void main() {
  EXPECT(round(2.5) == 3);
  EXPECT(round(float2(Tie, -0.5)) == float2(3, -1));
  EXPECT(round(Tie + ZERO) == 2);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 3 0
