// Before HLSL 202x only `ll` gives a number 64 bits.
// RUN: %{run-both}

#include "../Inputs/expect.h"

[numthreads(1, 1, 1)] void main() {
  int minus = ZERO - 1;
  uint64_t one = ZERO + 1;
  EXPECT(minus * 7l < 0);
  EXPECT(minus * 07l > 0);
  EXPECT(minus * 0x7l > 0);
  EXPECT(minus * 0x7ll < 0);
  EXPECT(0x500000003u * one == 3);
  EXPECT(0x500000003ul * one == 3);
  EXPECT(0x500000003ull * one >> 32 == 5);
  EXPECT(2147483648l / (minus + 3) == -1073741824);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 8 0
