// RUN: hlslres-reduce %s --hlslres-shrink=test=%S/Inputs/spirv-refuses-sine.sh -o %t.mlir
// RUN: FileCheck %s --implicit-check-not='{{hlslres\.[a-z_.]+ |func\.func|cf\.cond_br|math\.|arith\.(add|mul|cmp)}}' < %t.mlir

// The sine must stay alive and unknown, so it keeps a store, and the loop that feeds it.
// CHECK: hlslres.resource @Angles
// CHECK: hlslres.entry_point compute @main
// CHECK: func.func @main
// CHECK: hlslres.handle_from_implicit_binding @Angles
// CHECK: math.sin
// CHECK: hlslres.buffer.store

// RUN: not hlslres-reduce %s --hlslres-shrink="test=%S/Inputs/mentions.sh test-arg=math.tan" 2>&1 | FileCheck %s --check-prefix=DULL
// DULL: error: the input is not interesting: the test exits with 0
// RUN: not hlslres-reduce %s --hlslres-shrink=test=%t.missing 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: error: 'test' must be the path of a program, not '{{.*}}.missing'

!Angles = !hlslres.structured_buffer<f64, writable>
!Counts = !hlslres.structured_buffer<i32, writable>
hlslres.resource @Angles : !Angles
hlslres.resource @Counts : !Counts
hlslres.global "private" groupshared @total : i32
hlslres.entry_point compute @main threads [8, 1, 1]

func.func private @scale(%x: f64) -> f64 {
  %two = arith.constant 2.0 : f64
  %0 = arith.mulf %x, %two : f64
  return %0 : f64
}

func.func @main() {
  %angles = hlslres.handle_from_implicit_binding @Angles : !Angles
  %counts = hlslres.handle_from_implicit_binding @Counts : !Counts
  %id = hlslres.system_value group_index : i32
  %count = hlslres.buffer.load %counts[%id] : !Counts -> i32
  %start = hlslres.buffer.load %angles[%count] : !Angles -> f64
  cf.br ^loop(%id, %start : i32, f64)
^loop(%i: i32, %angle: f64):
  %more = arith.cmpi ult, %i, %count : i32
  cf.cond_br %more, ^body, ^end
^body:
  %scaled = call @scale(%angle) : (f64) -> f64
  %sine = math.sin %scaled : f64
  %sum = arith.addf %sine, %angle : f64
  hlslres.buffer.store %sum, %angles[%i] : f64, !Angles
  %next = arith.addi %i, %count : i32
  cf.br ^loop(%next, %sum : i32, f64)
^end:
  %total = hlslres.address_of @total : !hlslres.ref<i32, groupshared>
  %old = hlslres.atomic add %total[], %i : !hlslres.ref<i32, groupshared>, i32
  hlslres.buffer.store %old, %counts[%id] : i32, !Counts
  return
}
