// RUN: split-file %s %t
// RUN: hlslres-opt %t/fire.mlir --hlslres-apply-pattern="label=erase-unused-handle expect=fire" | FileCheck %s --check-prefix=ERASE
// RUN: hlslres-opt %t/fire.mlir --hlslres-apply-pattern="label=merge-equal-handles expect=fire" | FileCheck %s --check-prefix=MERGE
// RUN: hlslres-opt %t/fire.mlir --hlslres-apply-pattern="label=absorb-non-uniform expect=fire" | FileCheck %s --check-prefix=ABSORB
// RUN: hlslres-opt %t/fire.mlir --hlslres-apply-pattern="label=unmark-constant-index expect=fire" | FileCheck %s --check-prefix=UNMARK
// RUN: hlslres-opt %t/fire.mlir --hlslres-apply-pattern="label=forward-stored-handle expect=fire" | FileCheck %s --check-prefix=FORWARD
// RUN: hlslres-opt %t/fire.mlir --canonicalize | FileCheck %s --check-prefixes=ERASE,MERGE,ABSORB,UNMARK,FORWARD,FOLD
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=erase-unused-handle expect=decline"
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=merge-equal-handles expect=decline"
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=absorb-non-uniform expect=decline"
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=unmark-constant-index expect=decline"
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=forward-stored-handle expect=decline"

//--- fire.mlir
!R = !hlslres.raw_buffer
!Home = !hlslres.ref<!R, static>
hlslres.resource @A : !R range 4
hlslres.global "private" static @home : !R

// ERASE-LABEL: @unused
// ERASE-NEXT: return
func.func @unused(%i: i32) {
  %0 = hlslres.handle_from_implicit_binding @A[%i] range 4 : !R
  return
}

// MERGE-LABEL: @equal
// MERGE: return %A, %A :
func.func @equal(%i: i32) -> (!R, !R) {
  %0 = hlslres.handle_from_implicit_binding @A[%i] range 4 : !R
  cf.br ^next
^next:
  %1 = hlslres.handle_from_implicit_binding @A[%i] range 4 : !R
  return %0, %1 : !R, !R
}

// ABSORB-LABEL: @marked
// ABSORB: @A[%arg0] range 4 non_uniform
func.func @marked(%i: i32) -> !R {
  %j = hlslres.non_uniform %i
  %0 = hlslres.handle_from_implicit_binding @A[%j] range 4 : !R
  return %0 : !R
}

// UNMARK-LABEL: @constant
// UNMARK: @A[%c1_i32] range 4 :
func.func @constant() -> !R {
  %i = arith.constant 1 : i32
  %0 = hlslres.handle_from_implicit_binding @A[%i] range 4 non_uniform : !R
  return %0 : !R
}

// FORWARD-LABEL: @through_global
// FORWARD: return %arg0
func.func @through_global(%handle: !R) -> !R {
  %0 = hlslres.address_of @home : !Home
  hlslres.store %handle, %0[] : !R, !Home
  %1 = hlslres.address_of @home : !Home
  %2 = hlslres.load %1[] : !Home -> !R
  return %2 : !R
}

// FOLD-LABEL: @constant_steps
// FOLD: hlslres.buffer.load %arg0[4294967295, 1]
// FOLD: hlslres.buffer.load %arg0[1, %c-1_i32]
!B = !hlslres.structured_buffer<vector<2xi32>>
func.func @constant_steps(%b: !B) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %last = arith.constant -1 : i32
  %0 = hlslres.buffer.load %b[%last, %one] : !B -> i32
  %1 = hlslres.buffer.load %b[%one, %last] : !B -> i32
  return %0, %1 : i32, i32
}

//--- decline.mlir
!R = !hlslres.raw_buffer
!Home = !hlslres.ref<!R, static>
hlslres.resource @A : !R range 4
hlslres.global "private" static @home : !R
func.func private @may_store()

func.func @different(%i: i32, %j: i32) -> (!R, !R, !R) {
  %0 = hlslres.handle_from_implicit_binding @A[%i] range 4 : !R
  %1 = hlslres.handle_from_implicit_binding @A[%j] range 4 : !R
  %2 = hlslres.handle_from_implicit_binding @A[%i] range 4 non_uniform : !R
  return %0, %1, %2 : !R, !R, !R
}

func.func @overwritten(%a: !R, %b: !R, %alias: !Home) -> (!R, !R, !R) {
  %home = hlslres.address_of @home : !Home
  hlslres.store %a, %home[] : !R, !Home
  %0 = hlslres.load volatile %home[] : !Home -> !R
  call @may_store() : () -> ()
  %1 = hlslres.load %home[] : !Home -> !R
  hlslres.store %a, %home[] : !R, !Home
  hlslres.store %b, %alias[] : !R, !Home
  %2 = hlslres.load %home[] : !Home -> !R
  return %0, %1, %2 : !R, !R, !R
}

func.func @copied_over(%a: !R, %other: !Home) -> !R {
  %home = hlslres.address_of @home : !Home
  hlslres.store %a, %home[] : !R, !Home
  hlslres.copy %other to %home : !Home to !Home
  %0 = hlslres.load %home[] : !Home -> !R
  return %0 : !R
}
