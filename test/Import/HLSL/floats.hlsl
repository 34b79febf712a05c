// RUN: hlslres-compile %s -T cs_6_5 --emit=hlslres -o - | FileCheck %s --check-prefixes=CHECK,FAST
// RUN: hlslres-compile %s -T cs_6_5 -D QUALIFIER=precise --emit=hlslres -o - | FileCheck %s --implicit-check-not=fastmath

#ifndef QUALIFIER
#define QUALIFIER
#endif
RWBuffer<float> Values;

[numthreads(1, 1, 1)]
void main() {
  // Clang promises that there is no NaN, which would fold both lines.
  // CHECK: arith.subf %[[X:.*]], %[[X]]
  // FAST-SAME: fastmath<reassoc,nsz,arcp,contract,afn>
  // CHECK: arith.cmpf uno
  QUALIFIER float x = Values[0];
  Values[1] = x - x;
  Values[2] = x != x;
}
