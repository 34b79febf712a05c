// In HLSL 202x a number has the type that it has in C.
// RUN: %{run-both} -HV 202x

#include "../Inputs/expect.h"

[numthreads(1, 1, 1)] void main() {
  int minus = ZERO - 65536;
  double tenth = 0.1;
  EXPECT((minus & 0xffff0000) >> 16 == 65535);
  EXPECT(tenth == (double)0.1f);
  EXPECT(sizeof(1l) + sizeof(2147483648) + sizeof(0x80000000) + sizeof(1.0) == 24);
  EXPECT(0x8000000000000000ll >> (ZERO + 63) == 1);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 4 0
