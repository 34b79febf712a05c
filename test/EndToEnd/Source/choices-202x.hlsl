// In HLSL 202x `?:` of two scalars has the type that it has in C. Other
// operators, and a choice of vectors, keep HLSL's rule.
// RUN: %{run-both} -HV 202x -enable-16bit-types

#include "../Inputs/expect.h"

[numthreads(1, 1, 1)] void main() {
  bool yes = ZERO + 1;
  int64_t wide = ZERO - 1;
  int16_t narrow = ZERO - 1;
  EXPECT((yes ? wide : 1u) < 0);
  EXPECT((yes ? narrow : (uint16_t)1) == -1 && sizeof(yes ? narrow : (uint16_t)1) == 4);
  EXPECT((yes ? ZERO - 1 : (uint16_t)1) < 0);
  EXPECT(sizeof(yes ? narrow : narrow) == 2);
  EXPECT((yes ? wide.xx : 1u) > 0);
  EXPECT(wide + 0u > 0);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 6 0
