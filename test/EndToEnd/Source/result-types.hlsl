// The types of results, as overloads see them.
// RUN: %{run-both} -Wno-conversion

#include "../Inputs/expect.h"

enum Kind { Bool, Int, Short, Half, Float, Double };
enum Flags : uint { Flag = 1 };
Kind kind(bool x) { return Bool; }
Kind kind(int x) { return Int; }
Kind kind(min16int x) { return Short; }
Kind kind(half x) { return Half; }
Kind kind(float x) { return Float; }
Kind kind(double x) { return Double; }

[numthreads(1, 1, 1)] void main() {
  bool yes = ZERO + 1;
  EXPECT(kind(yes & yes) == Int && kind(yes | yes) == Int && kind(yes ^ yes) == Int);
  EXPECT(kind(yes && yes) == Bool && kind(yes == yes) == Bool);

  min16int one = ZERO + 1;
  EXPECT(kind(reversebits(one)) == Int && reversebits(one) == 0x80000000);
  EXPECT(kind(determinant((double2x2)one)) == Float);

  Kind chosen = yes ? Half : Bool;
  EXPECT(chosen == Half);
  EXPECT(max(Flag, ZERO - 1) == 1 && max(ZERO - 1, Flag) == 1);
  int1x2 row = {ZERO + 4, 5};
  EXPECT((yes ? row : row)[1] == 5 && (yes ? row : row).x == 4);

  // Without 16-bit types, a vector that an operation makes is one of floats.
  half h = ZERO;
  half2 v = h;
  half2x2 m = h;
  EXPECT(kind(v.x) == Half && kind(m[0][1]) == Half && kind((v * h)[0]) == Half && kind(abs(h)) == Half);
  EXPECT(kind(h.x) == Float && kind(v.yx[0]) == Float && kind(m._11_22[0]) == Float);
  EXPECT(kind(normalize(v)[0]) == Float && kind(mul(v, m)[0]) == Float);
  EXPECT(kind((yes ? v : v)[0]) == Float && kind((h * yes.xx)[0]) == Float);
  EXPECT(kind((yes.xx - v)[0]) == Float && kind((v - yes.xx)[0]) == Half && kind((yes * v)[0]) == Half);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 12 0
