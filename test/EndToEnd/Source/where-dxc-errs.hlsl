// DXC gets each of these wrong, or fails on it.
// RUN: %{run-both} -Wno-conversion

#include "../Inputs/expect.h"

enum Kind { Large = 0x1000001 };
void bump(inout int value) { ++value; }
template <typename T> T count() { static T calls; return ++calls; }

[numthreads(1, 1, 1)] void main() {
  int list[3] = {0, 0, 0}, i = ZERO;
  bump(list[i++]);
  EXPECT(i == 1 && list[0] == 1 && list[1] == 0);
  int4 v = 0;
  v.wz[i] = 6;
  EXPECT(v == int4(0, 0, 6, 0));
  int2x2 m = {2, 4, 6, i};
  m *= 1.5;
  EXPECT(m == int2x2(3, 6, 9, 1));
  EXPECT(count<int>() + count<int>() + count<uint>() == 4);
  Kind kind = (Kind)(Large + ZERO);
  EXPECT(max(kind, kind) == 0x1000001 && abs(kind) % 2 == 1);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 5 0
