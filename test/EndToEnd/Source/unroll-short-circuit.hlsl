// A loop is unrolled up to its constant bound, and its other condition still holds and runs as written.
// RUN: %{run-both}

#include "../Inputs/expect.h"

static int calls;
bool isBelow(int limit) { return calls++ < limit + ZERO; }

[numthreads(1, 1, 1)] void main() {
  int digits[3] = {1, 2, 3 + ZERO}, i, sum = 0;
  [unroll] for (i = 0; i < 3 && isBelow(2); ++i) sum = 10 * sum + digits[i];
  EXPECT(i == 2 && sum == 12 && calls == 3);

  sum = calls = 0;
  for (i = 0; i < 3 && isBelow(9); ++i) sum = 10 * sum + digits[i];
  EXPECT(i == 3 && sum == 123 && calls == 3);

  // The constant side alone does not end this one.
  calls = 0;
  [unroll] for (i = 0; i < 2 || isBelow(3); ++i) {}
  EXPECT(i == 5 && calls == 4);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 3 0
