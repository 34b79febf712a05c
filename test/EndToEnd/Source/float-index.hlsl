// A float index becomes a uint, so for Direct3D a negative one is 0.
// RUN: %{run-both} --only dxil -Wno-conversion

#include "../Inputs/expect.h"

static const int Table[3] = {10, 20, 30};

[numthreads(1, 1, 1)] void main() {
  float below = ZERO - 1.5, inside = ZERO + 1.5;
  int3 numbers = int3(1, 2, 3);
  EXPECT(Table[below] == 10 && Table[inside] == 20);
  EXPECT(numbers[below] == 1 && numbers[inside] == 2);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 2 0
