// RUN: %{run-both} -flegacy-macro-expansion

#include "../Inputs/expect.h"

#define SLOT 1
#define NAME(prefix, number) prefix##number
static const int value1 = 10, valueSLOT = 20;

[numthreads(1, 1, 1)] void main() {
  EXPECT(NAME(value, SLOT) == 10);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 1 0
