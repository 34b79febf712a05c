// A value that is narrowed and widened again has been rounded.
// RUN: %{run-both} -enable-16bit-types

#include "../Inputs/expect.h"

[numthreads(1, 1, 1)] void main() {
  double wide = 16777217 + ZERO;
  float single = wide;
  EXPECT((double)single == 16777216);

  float2 odd = 2049 + ZERO;
  half2 halves = odd;
  EXPECT((float2)halves == 2048);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 2 0
