// Stock CSE and dead code removal follow from the memory effects.
// RUN: hlslres-opt %s --cse --split-input-file | FileCheck %s

!In = !hlslres.structured_buffer<i32>
!Out = !hlslres.structured_buffer<i32, writable|counter>

// CHECK-LABEL: @only_writable_buffers_change
// CHECK-COUNT-2: hlslres.buffer.load
// CHECK-NEXT: hlslres.buffer.store
// CHECK-NEXT: hlslres.buffer.load %arg1
// CHECK-NEXT: return
func.func @only_writable_buffers_change(%in: !In, %out: !Out) -> (i32, i32, i32) {
  %0 = hlslres.buffer.load %in[0] : !In -> i32
  %1 = hlslres.buffer.load %out[0] : !Out -> i32
  hlslres.buffer.store %0, %out[1] : i32, !Out
  %2 = hlslres.buffer.load %in[0] : !In -> i32
  %3 = hlslres.buffer.load %out[0] : !Out -> i32
  return %1, %2, %3 : i32, i32, i32
}

// CHECK-LABEL: @unused_results
// CHECK-NEXT: hlslres.buffer.load volatile
// CHECK-NEXT: hlslres.buffer.update_counter
// CHECK-NEXT: return
func.func @unused_results(%in: !In, %out: !Out, %i: i32) {
  %0 = hlslres.buffer.load %out[0] : !Out -> i32
  %1 = hlslres.wave.reduce sum %i : i32
  %2 = hlslres.buffer.load volatile %in[0] : !In -> i32
  %3 = hlslres.buffer.update_counter increment %out : !Out
  return
}

// CHECK-LABEL: @other_lanes_in_another_block
// CHECK-COUNT-2: hlslres.wave.reduce
func.func @other_lanes_in_another_block(%i: i32, %c: i1) -> i32 {
  %0 = hlslres.wave.reduce sum %i : i32
  cf.cond_br %c, ^some, ^end(%0 : i32)
^some:
  %1 = hlslres.wave.reduce sum %i : i32
  cf.br ^end(%1 : i32)
^end(%sum: i32):
  return %sum : i32
}

// -----

!In = !hlslres.structured_buffer<i32>
!Out = !hlslres.structured_buffer<i32, writable>

// CHECK-LABEL: @views_may_alias
// CHECK-COUNT-2: hlslres.buffer.load
module attributes {hlslres.profile = #hlslres.profile<flags = res_may_alias>} {
  func.func @views_may_alias(%in: !In, %out: !Out) -> i32 {
    %0 = hlslres.buffer.load %in[0] : !In -> i32
    hlslres.buffer.store %0, %out[1] : i32, !Out
    %1 = hlslres.buffer.load %in[0] : !In -> i32
    return %1 : i32
  }
}
