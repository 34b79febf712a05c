// RUN: %{run-both} -Wno-conversion

#include "../Inputs/expect.h"

int kind(float) { return 1; }
int kind(int) { return 2; }
int kind(uint) { return 3; }
int kind(bool) { return 4; }
int kind(half) { return 5; }
int kind(float3) { return 6; }
int kind(min16float) { return 7; }
int kind(uint8_t4_packed) { return 8; }
int wide(float) { return 1; }
int wide(double) { return 2; }
int narrow(float) { return 1; }
int narrow(half) { return 2; }
int shape(float2) { return 2; }
int shape(float4) { return 4; }
float lerp(float2 ends, float t) { return lerp(ends.x, ends.y, t); }
namespace geometry { struct Point { int x; }; int norm(Point p) { return p.x; } }

[numthreads(1, 1, 1)] void main() {
  int i = ZERO;
  half h = i;
  min16float small = i;
  EXPECT(int4(kind(1.0f), kind(i), kind(1u), kind(i > 0)) == int4(1, 2, 3, 4));
  EXPECT(int3(kind(h), kind((float3)i), kind(small)) == int3(5, 6, 7));
  EXPECT(int3(kind(h * 2), kind(h * 2.0f), kind(i + 1u)) == int3(5, 1, 3));
  EXPECT(int4(kind(h * h), kind(h * i), kind(h * small), kind(1.5h)) == int4(5, 1, 1, 1));
  EXPECT(narrow(i) == 1 && narrow(small) == 1);
  // An intrinsic on numbers takes bools as floats.
  EXPECT(max(i == 0, i > 0) / 2 == 0.5);
  EXPECT(wide(1.0f) == 1 && wide(1.0l) == 2);
  EXPECT(shape((float3)i) == 2 && shape((int4)i) == 4);
  EXPECT(lerp(float2(2, 4), 0.5) == 3);
  geometry::Point p = {6};
  EXPECT(norm(p) == 6);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 10 0
