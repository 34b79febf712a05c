// In HLSL 202x `?:` of two scalars has the type that it has in C. Other
// operators, and a choice of vectors, keep HLSL's rule.
// RUN: %{run-both} -HV 202x -enable-16bit-types

#include "../Inputs/expect.h"

struct Bits { uint few : 7; uint all : 32; uint64_t wide : 7; };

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
  Bits bits = (Bits)0;
  EXPECT((yes ? ZERO - 1 : bits.few) < 0 && (yes ? ZERO - 1 : bits.wide) < 0);
  EXPECT((yes ? ZERO - 1 : bits.all) > 0 && (yes ? bits.few : bits.few) - 1 > 0);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 8 0
