// `[unroll(n)]` ends a loop after n rounds. In HLSL 202x it is only a hint.
// RUN: %{run-both} -HV 2018 -DROUNDS=3
// RUN: %{run-both} -HV 202x -DROUNDS=10

#include "../Inputs/expect.h"

[numthreads(1, 1, 1)] void main() {
  int ten = 10 + ZERO, i, sum = 0;
  [unroll(3)] for (i = 0; i < ten; ++i) {
    if (i == 1)
      continue;
    ++sum;
  }
  EXPECT(i == ROUNDS && sum == ROUNDS - 1);

  sum = 0;
  for (int outer = 0; outer < ten; ++outer)
    [unroll(3)] for (i = 0; i < 10; ++i) ++sum;
  EXPECT(sum == 10 * ROUNDS);

  i = 0;
  [unroll(3)] do ++i;
  while (i < ten);
  EXPECT(i == ROUNDS);

  // The loop's own test still counts.
  i = 0;
  [unroll(12)] while (i < ten) ++i;
  EXPECT(i == 10);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 4 0
