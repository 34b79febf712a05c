// RUN: hlslres-compile %s -T cs_6_5 --emit=hlslres -o - | FileCheck %s

RWBuffer<float> Values;

[numthreads(1, 1, 1)]
void main() {
  // No flag promises that there is no NaN, which would fold the first two.
  // CHECK: arith.subf %[[X:.*]], %[[X]] fastmath<reassoc,nsz,arcp,contract,afn>
  // CHECK: arith.cmpf uno
  float x = Values[0];
  Values[1] = x - x;
  Values[2] = x != x;
  // `precise` holds for what its variable is computed from, and nothing else.
  // CHECK: arith.mulf %[[X]], %[[X]] : f32
  // CHECK: arith.addf {{.*}} fastmath
  precise float square = x * x;
  Values[3] = square + x;
}
