// REQUIRES: lavapipe
// RUN: hlslres-opt %s --hlslres-to-spirv-pipeline=vulkan=1.1 | hlslres-translate --spirv-to-binary -o %t.spv
// RUN: %{spirv-val} --target-env vulkan1.1 %t.spv
// RUN: hlslres-vulkan-run %s %t.spv

// Each column counts the lanes that run together.
// JOB: RWStructuredBuffer Out u0 : u32 0*16
// JOB: expect Out : u32 2 4 0 0   2 4 3 3   2 4 3 3   2 4 3 3
!Out = !hlslres.structured_buffer<vector<4xi32>, writable>
hlslres.resource @Out : !Out register <0>

hlslres.entry_point compute @main threads [4, 1, 1]
func.func @main() {
  %out = hlslres.handle_from_binding @Out : !Out
  %id = hlslres.system_value group_index : i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %half = arith.shrui %id, %c1 : i32
  cf.br ^guarded(%c0 : i32)

// Before a `break`, only the lanes of that iteration.
^guarded(%i: i32):
  %leaves = arith.cmpi eq, %i, %half : i32
  cf.cond_br %leaves, ^beforeBreak, ^latch
^beforeBreak:
  %0 = hlslres.wave.reduce sum %c1 : i32
  hlslres.buffer.store %0, %out[%id, 0] : i32, !Out
  %guard = hlslres.convergence_guard
  cf.cond_br %guard, ^twoExits(%c0 : i32), ^latch
^latch:
  %next = arith.addi %i, %c1 : i32
  cf.br ^guarded(%next : i32)

// After a loop, all that left it that way, in whichever iteration.
^twoExits(%j: i32):
  %never = arith.cmpi ugt, %j, %id : i32
  cf.cond_br %never, ^end, ^body
^body:
  %done = arith.cmpi eq, %j, %id : i32
  %following = arith.addi %j, %c1 : i32
  cf.cond_br %done, ^afterLoop, ^twoExits(%following : i32)
^afterLoop:
  %1 = hlslres.wave.reduce sum %c1 : i32
  hlslres.buffer.store %1, %out[%id, 1] : i32, !Out

// In the body of `if (a || b)`, the lanes of both tests.
  %a = arith.cmpi ugt, %id, %c2 : i32
  cf.cond_br %a, ^either, ^second
^second:
  hlslres.buffer.store %c0, %out[%id, 2] : i32, !Out
  %b = arith.cmpi ne, %id, %c0 : i32
  cf.cond_br %b, ^either, ^cases
^either:
  %2 = hlslres.wave.reduce sum %c1 : i32
  hlslres.buffer.store %2, %out[%id, 2] : i32, !Out
  cf.br ^cases

// In a case, also those that fall through.
^cases:
  cf.switch %id : i32, [default: ^shared, 0: ^end, 1: ^fallsThrough]
^fallsThrough:
  hlslres.buffer.store %c2, %out[%id, 3] : i32, !Out
  cf.br ^shared
^shared:
  %3 = hlslres.wave.reduce sum %c1 : i32
  hlslres.buffer.store %3, %out[%id, 3] : i32, !Out
  cf.br ^end
^end:
  return
}
