// An intrinsic of literal floats is a literal float. One of literal integers is
// a `float` if it takes only floats, and otherwise computes in 64 bits.
// RUN: %{run-both} -enable-16bit-types

#include "../Inputs/expect.h"

[numthreads(1, 1, 1)] void main() {
  double one = ZERO + 1;
  half small = ZERO;
  EXPECT(saturate(0.1) * one == 0.1);
  EXPECT(frac(1.1) * one == 1.1 - 1);
  EXPECT(fmod(-1.1, 1.0) * one == 1 - 1.1);
  EXPECT(lerp(0.1, 0.3, 0.0) * one == 0.1);
  EXPECT(ldexp(0.1, 2.0) * one == 0.4);
  EXPECT(pow(-2.0, 3.0) * one == -8);
  EXPECT(pow(-2, 3) * one == -8);
  EXPECT(round(2.5) * one == 2);
  EXPECT(sizeof(small * radians(90.0)) == 2);
  EXPECT(sizeof(small * sqrt(2)) == 4);
  EXPECT(rcp(3) * one == 0.333333333f);
  EXPECT(rcp(3.0) * one == 1.0 / 3);

  uint word = ZERO + 1;
  EXPECT(abs(4294967295) * word == 4294967295u);
  EXPECT((mad(65536, 65536, 3) >> 1) * word == 2147483649u);
  EXPECT(clamp(4294967296, -1, 7) * word == 7);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 15 0
