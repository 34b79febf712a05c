// A number without a suffix takes the type of what it meets.
// RUN: %{run-both} -Wno-conversion -Wno-ambig-lit-shift

#include "../Inputs/expect.h"

[numthreads(1, 1, 1)] void main() {
  int minus = ZERO - 65536;
  uint one = ZERO + 1;
  double tenth = 0.1;
  EXPECT((minus & 0xffff0000) >> 16 == -1);
  EXPECT((minus & 0xffff0000u) >> 16 == 65535);
  EXPECT(tenth * one != (double)0.1f);
  EXPECT(1 << (one * 31) == 0x80000000u);
  EXPECT((one ? 1 : 2) / 2 == 0);
  EXPECT((one ? 1 : 2.0) / 2 == 0.5);
  EXPECT(4294967296 / 2 == 2147483648u);
  EXPECT(one - 2 > 0);
  EXPECT(((int64_t)minus * one) >> 63 == 1);
  EXPECT(010 + 0x10 + 'a' == 121);
  EXPECT(one - 'a' > 0 && sizeof('a') == 4 && '\x80' == 0xFFFFFF80u);
  EXPECT(1.#INF > 3e38 * one);
  EXPECT(5 / 2 * 1.0 == 2);
  EXPECT(one << 33 == 2);
  EXPECT(sizeof(1.0f) + sizeof(1.0l) + sizeof(float3) + sizeof(half) == 28);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 15 0
