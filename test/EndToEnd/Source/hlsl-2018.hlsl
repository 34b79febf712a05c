// Before HLSL 2021 these operators take vectors and run every operand.
// RUN: %{run-both} -HV 2018 -Wno-for-redefinition
// RUN: %{run-both} -HV 2016 -Wno-for-redefinition

#include "../Inputs/expect.h"

struct A { float x, y; };
struct B { float u, v; };
float second(B b) { return b.v; }
static int effects;
bool effect(bool value) { ++effects; return value; }

[numthreads(1, 1, 1)] void main() {
  float4 depths = float4(1, 2, 3, 4) + ZERO;
  float4 lit = (depths >= 3) ? 1.0f : 0.0f;
  EXPECT(lit == float4(0, 0, 1, 1));
  EXPECT((depths > 1 && depths < 4) == bool4(false, true, true, false));
  bool both = ZERO && effect(true);
  both = ZERO ? effect(true) : effect(false);
  EXPECT(effects == 3);
  for (int i = 0; i < 4; ++i) {}
  EXPECT(i == 4);
  A a = {1, depths.y};
  EXPECT(second(a) == 2);
  // But a constant that chooses between scalars leaves the other one out.
  const int count = 2;
  both = count > 1 ? true : effect(true);
  EXPECT(effects == 3);
  bool2 pair = count > 1 ? true : effect(true).xx;
  both = int2(1, 0).x ? true : effect(true);
  EXPECT(effects == 5);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 7 0
