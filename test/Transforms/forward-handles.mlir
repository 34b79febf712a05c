// RUN: split-file %s %t
// RUN: hlslres-opt %t/fire.mlir --hlslres-apply-pattern="label=forward-only-handle expect=fire" | FileCheck %s
// RUN: hlslres-opt %t/fire.mlir --hlslres-forward-handles | FileCheck %s
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=forward-only-handle expect=decline"

//--- fire.mlir
!R = !hlslres.raw_buffer
!Pair = !hlslres.ref<!hlslres.array<2 x !R>, static>
hlslres.resource @A : !R
hlslres.resource @B : !R range 4
hlslres.global "private" static @pair : !hlslres.array<2 x !R>

func.func @initialize() {
  %pair = hlslres.address_of @pair : !Pair
  %three = arith.constant 3 : i32
  %a = hlslres.handle_from_implicit_binding @A : !R
  %b = hlslres.handle_from_implicit_binding @B[%three] range 4 : !R
  hlslres.store %a, %pair[0] : !R, !Pair
  hlslres.store %b, %pair[1] : !R, !Pair
  return
}

// CHECK-LABEL: @second
// CHECK: %B = hlslres.handle_from_implicit_binding @B[%c3_i32]
// CHECK-NEXT: return %B
func.func @second() -> !R {
  %pair = hlslres.address_of @pair : !Pair
  %0 = hlslres.load %pair[1] : !Pair -> !R
  return %0 : !R
}

//--- decline.mlir
!R = !hlslres.raw_buffer
!Home = !hlslres.ref<!R, static>
hlslres.resource @A : !R
hlslres.resource @B : !R range 4
hlslres.global "private" static @two_handles : !R
hlslres.global "private" static @varying_index : !R
hlslres.global static @exported : !R

func.func @f(%i: i32) -> (!R, !R, !R) {
  %a = hlslres.handle_from_implicit_binding @A : !R
  %b = hlslres.handle_from_implicit_binding @B[%i] range 4 : !R
  %two = hlslres.address_of @two_handles : !Home
  hlslres.store %a, %two[] : !R, !Home
  hlslres.store %b, %two[] : !R, !Home
  %0 = hlslres.load %two[] : !Home -> !R
  %varying = hlslres.address_of @varying_index : !Home
  hlslres.store %b, %varying[] : !R, !Home
  %1 = hlslres.load %varying[] : !Home -> !R
  %exported = hlslres.address_of @exported : !Home
  hlslres.store %a, %exported[] : !R, !Home
  %2 = hlslres.load %exported[] : !Home -> !R
  return %0, %1, %2 : !R, !R, !R
}
