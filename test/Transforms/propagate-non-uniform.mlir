// RUN: hlslres-opt %s --hlslres-propagate-non-uniform | FileCheck %s --implicit-check-not=non_uniform

!R = !hlslres.raw_buffer
!Indices = !hlslres.ref<!hlslres.array<2 x i32>>
hlslres.resource @A : !R range 8

// CHECK-LABEL: func.func private @callee
// CHECK: range 8 non_uniform
func.func private @callee(%i: i32) -> i32 {
  %0 = hlslres.handle_from_implicit_binding @A[%i] range 8 : !R
  return %i : i32
}

// CHECK-LABEL: func.func @caller
// CHECK: hlslres.load
// CHECK-NEXT: range 8 non_uniform
func.func @caller(%i: i32) {
  %marked = hlslres.non_uniform %i
  %sum = arith.addi %marked, %i : i32
  %returned = call @callee(%sum) : (i32) -> i32
  %indices = hlslres.variable : !Indices
  hlslres.store %returned, %indices[%i] : i32, !Indices
  %loaded = hlslres.load %indices[0] : !Indices -> i32
  %0 = hlslres.handle_from_implicit_binding @A[%loaded] range 8 : !R
  %1 = hlslres.handle_from_implicit_binding @A[%i] range 8 : !R
  %same = hlslres.wave.read_first_lane %marked : i32
  %2 = hlslres.handle_from_implicit_binding @A[%same] range 8 : !R
  return
}
