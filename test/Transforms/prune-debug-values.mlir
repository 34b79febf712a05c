// RUN: hlslres-opt %s --hlslres-prune-debug-values | FileCheck %s

#a = #hlslres.local<name = "a", type = f32>
#b = #hlslres.local<name = "b", type = f32>
#wide = #hlslres.local<name = "wide", type = f64>

// CHECK-LABEL: @values
func.func @values(%x: f32) -> f32 {
  // CHECK: %[[SUM:.*]] = arith.addf
  %sum = arith.addf %x, %x : f32
  // CHECK-NEXT: "a"{{.*}} = %[[SUM]]
  hlslres.debug_value #a[] = %sum : f32
  // It says nothing new.
  hlslres.debug_value #a[] = %sum : f32
  // CHECK-NEXT: arith.mulf
  %unneeded = arith.mulf %x, %x : f32
  // CHECK-NEXT: "b"{{.*}}[]{{$}}
  hlslres.debug_value #b[] = %unneeded : f32
  // CHECK: "b"{{.*}} = %cst
  %one = arith.constant 1.0 : f32
  hlslres.debug_value #b[] = %one : f32
  // It would need a feature of the device.
  // CHECK: "wide"{{.*}}[]{{$}}
  %double = arith.constant 1.0 : f64
  hlslres.debug_value #wide[] = %double : f64
  return %sum : f32
}

// A branch that only a debugger would notice may go, and its condition with it.
// CHECK-LABEL: @idle_branch
// CHECK-NOT: debug_value
func.func @idle_branch(%x: f32, %c: i1) -> f32 {
  cf.cond_br %c, ^arm, ^end
^arm:
  hlslres.debug_value #a[] = %x : f32
  cf.br ^end
^end:
  return %x : f32
}

// CHECK-LABEL: @needed_branch
// CHECK: "a"{{.*}} = %0
func.func @needed_branch(%x: f32, %c: i1) -> f32 {
  cf.cond_br %c, ^arm, ^end(%x : f32)
^arm:
  %sum = arith.addf %x, %x : f32
  hlslres.debug_value #a[] = %sum : f32
  cf.br ^end(%sum : f32)
^end(%result: f32):
  return %result : f32
}
