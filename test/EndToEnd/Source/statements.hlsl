// RUN: %{run-both}

#include "../Inputs/expect.h"

int classify(int value) {
  int result = 0;
  switch (value) {
  case 0: result += 1;
  case 1: { result += 10; break; }
  default: result += 100;
  case 3: return result + 1000;
  }
  return result;
}
static int effects;
bool effect(bool value) { ++effects; return value; }

[numthreads(1, 1, 1)] void main() {
  int zero = ZERO, sum = 0, i = 50;
  EXPECT(int4(classify(zero), classify(zero + 1), classify(zero + 2), classify(zero + 3)) == int4(11, 10, 1100, 1000));
  for (int i = zero; i < 6; ++i) {
    if (i == 1) continue;
    switch (i) { case 2: continue; case 3: break; }
    if (i == 5) break;
    sum += i;
  }
  EXPECT(sum == 7 && i == 50);
  do { sum += 10; continue; } while (zero);
  while (int left = 19 - sum) sum += sign(left);
  EXPECT(sum == 19);
  bool skipped = zero && effect(true);
  skipped = !zero || effect(true);
  skipped = zero ? effect(true) : effect(false);
  EXPECT(effects == 1 && !skipped);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 4 0
