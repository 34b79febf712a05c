// RUN: hlslres-opt --dxil-keep-waves-in-loops --hlslres-simplify --split-input-file %s | FileCheck %s

// The edge back into the loop survives folding.
// CHECK: hlslres.global "private" static @dx.break.cond : !hlslres.array<1 x i32> = #hlslres.zero
// CHECK: [[WORD:%.+]] = hlslres.load
// CHECK: [[ALWAYS:%.+]] = arith.cmpi eq, [[WORD]], %c0_i32
// CHECK: hlslres.wave.reduce sum
// CHECK-NEXT: cf.cond_br [[ALWAYS]], ^bb3, ^bb1
func.func @sum_before_break(%c: i1, %x: i32) -> i32 {
  cf.br ^loop
^loop:
  cf.cond_br %c, ^leave, ^loop
^leave:
  %sum = hlslres.wave.reduce sum %x : i32
  %always = hlslres.convergence_guard
  cf.cond_br %always, ^end, ^loop
^end:
  return %sum : i32
}

// -----

// CHECK-NOT: dx.break.cond
// CHECK: @no_guard
func.func @no_guard() {
  return
}
