// RUN: split-file %s %t
// RUN: hlslres-opt %t/array.mlir --hlslres-apply-pattern="label=choose-array-index expect=fire" | FileCheck %s --check-prefix=ARRAY
// RUN: hlslres-opt %t/array.mlir --hlslres-apply-pattern="label=branch-around-access expect=decline"
// RUN: hlslres-opt %t/resources.mlir --hlslres-apply-pattern="label=branch-around-access expect=fire" --hlslres-simplify | FileCheck %s --check-prefix=BRANCH
// RUN: hlslres-opt %t/resources.mlir --hlslres-resolve-choices | FileCheck %s --check-prefix=BRANCH
// RUN: hlslres-opt %t/resources.mlir --hlslres-apply-pattern="label=choose-array-index expect=decline"
// RUN: hlslres-opt %t/resources.mlir --hlslres-apply-pattern="label=access-every-origin expect=decline"
// RUN: hlslres-opt %t/derivative.mlir --hlslres-apply-pattern="label=access-every-origin expect=fire" | FileCheck %s --check-prefix=EVERY
// RUN: hlslres-opt %t/derivative.mlir --hlslres-apply-pattern="label=branch-around-access expect=decline"

//--- array.mlir
!R = !hlslres.raw_buffer<writable>
hlslres.resource @A : !R range 4

// ARRAY-LABEL: @uniform_choice
// ARRAY: %[[INDEX:.*]] = arith.select %arg0, %arg1, %arg2 : i32
// ARRAY: %[[HANDLE:.*]] = hlslres.handle_from_implicit_binding @A[%[[INDEX]]] range 4 :
// ARRAY: hlslres.buffer.store %arg1, %[[HANDLE]]
func.func @uniform_choice(%c: i1, %i: i32, %j: i32) {
  %a = hlslres.handle_from_implicit_binding @A[%i] range 4 : !R
  %b = hlslres.handle_from_implicit_binding @A[%j] range 4 : !R
  %chosen = arith.select %c, %a, %b : !R
  hlslres.buffer.store %i, %chosen[0] : i32, !R
  return
}

// ARRAY-LABEL: @lanes_disagree
// ARRAY: ^bb2(%{{.*}}: !hlslres.raw_buffer<writable>, %[[INDEX:.*]]: i32):
// ARRAY-NEXT: @A[%[[INDEX]]] range 4 non_uniform
func.func @lanes_disagree(%i: i32, %j: i32) {
  %lane = hlslres.system_value group_index : i32
  %c = arith.cmpi ult, %lane, %i : i32
  %a = hlslres.handle_from_implicit_binding @A[%i] range 4 : !R
  cf.cond_br %c, ^other, ^join(%a : !R)
^other:
  %b = hlslres.handle_from_implicit_binding @A[%j] range 4 : !R
  cf.br ^join(%b : !R)
^join(%chosen: !R):
  hlslres.buffer.store %i, %chosen[0] : i32, !R
  return
}

// Within the loop all lanes agree; after it, they left at different times.
// ARRAY-LABEL: @swap_in_loop
// ARRAY: hlslres.handle_from_implicit_binding @A[%{{[0-9]+}}] range 4 non_uniform
// ARRAY-NEXT: hlslres.buffer.store
func.func @swap_in_loop(%i: i32, %j: i32) {
  %lane = hlslres.system_value group_index : i32
  %a = hlslres.handle_from_implicit_binding @A[%i] range 4 : !R
  %b = hlslres.handle_from_implicit_binding @A[%j] range 4 : !R
  cf.br ^loop(%a, %b, %i : !R, !R, i32)
^loop(%front: !R, %back: !R, %count: i32):
  %next = arith.addi %count, %j : i32
  %again = arith.cmpi ult, %next, %lane : i32
  cf.cond_br %again, ^loop(%back, %front, %next : !R, !R, i32), ^after
^after:
  hlslres.buffer.store %i, %front[0] : i32, !R
  return
}

// ARRAY-LABEL: @uniform_loop_for_some_lanes
// ARRAY-NOT: non_uniform
func.func @uniform_loop_for_some_lanes(%i: i32, %j: i32) {
  %lane = hlslres.system_value group_index : i32
  %a = hlslres.handle_from_implicit_binding @A[%i] range 4 : !R
  %b = hlslres.handle_from_implicit_binding @A[%j] range 4 : !R
  %c = arith.cmpi ult, %lane, %i : i32
  cf.cond_br %c, ^loop(%a, %b, %i : !R, !R, i32), ^after
^loop(%front: !R, %back: !R, %count: i32):
  hlslres.buffer.store %lane, %front[0] : i32, !R
  %next = arith.addi %count, %j : i32
  %again = arith.cmpi ult, %next, %j : i32
  cf.cond_br %again, ^loop(%back, %front, %next : !R, !R, i32), ^after
^after:
  return
}

//--- resources.mlir
!B = !hlslres.structured_buffer<i32, writable|counter>
hlslres.resource @A : !B
hlslres.resource @B : !B
hlslres.resource @C : !B

// BRANCH-LABEL: @counter_follows_its_buffer
// BRANCH: cf.cond_br %arg0, ^bb1, ^bb2
// BRANCH: ^bb1:
// BRANCH: hlslres.buffer.update_counter increment %A
// BRANCH: ^bb2:
// BRANCH: hlslres.buffer.update_counter increment %B
// BRANCH: ^bb3(%[[SLOT:.*]]: i32):
// BRANCH-NEXT: return %[[SLOT]]
func.func @counter_follows_its_buffer(%c: i1) -> i32 {
  %a = hlslres.handle_from_implicit_binding @A : !B
  %b = hlslres.handle_from_implicit_binding @B : !B
  %chosen = arith.select %c, %a, %b : !B
  %slot = hlslres.buffer.update_counter increment %chosen : !B
  return %slot : i32
}

// BRANCH-LABEL: @three_resources
// BRANCH: cf.switch
// BRANCH-COUNT-3: hlslres.buffer.store
func.func @three_resources(%c: i1, %d: i1, %i: i32) {
  %a = hlslres.handle_from_implicit_binding @A : !B
  %b = hlslres.handle_from_implicit_binding @B : !B
  %third = hlslres.handle_from_implicit_binding @C : !B
  %first = arith.select %c, %a, %b : !B
  %chosen = arith.select %d, %first, %third : !B
  hlslres.buffer.store %i, %chosen[0] : i32, !B
  return
}

// BRANCH-LABEL: @two_variables
// BRANCH: cf.cond_br %arg0
// BRANCH-COUNT-2: hlslres.load
func.func @two_variables(%c: i1) -> i32 {
  %a = hlslres.variable : !hlslres.ref<i32>
  %b = hlslres.variable : !hlslres.ref<i32>
  %chosen = arith.select %c, %a, %b : !hlslres.ref<i32>
  %0 = hlslres.load %chosen[] : !hlslres.ref<i32> -> i32
  return %0 : i32
}

//--- derivative.mlir
!T = !hlslres.texture<Texture1D, f32>
hlslres.resource @A : !T
hlslres.resource @B : !T

// EVERY-NOT: cf.
// EVERY: %[[A:.*]] = hlslres.texture.sample %A
// EVERY: %[[B:.*]] = hlslres.texture.sample %B
// EVERY: arith.select %{{.*}}, %[[B]], %[[A]] : f32
func.func @sample(%c: i1, %sampler: !hlslres.sampler, %u: f32) -> f32 {
  %a = hlslres.handle_from_implicit_binding @A : !T
  %b = hlslres.handle_from_implicit_binding @B : !T
  %chosen = arith.select %c, %a, %b : !T
  %0 = hlslres.texture.sample %chosen, %sampler[%u : f32] : !T, !hlslres.sampler -> f32
  return %0 : f32
}
