// MLIR's greedy driver merges the two arms, so lanes come to disagree on the
// index. The executor stops at such an index unless it has been marked.
// RUN: tally-compile dxil %s > %t.dxil 2> %t.messages
// RUN: FileCheck %s < %t.messages
// RUN: hlslres-run %s %t.dxil
// CHECK: the index into 'Bins' may differ between lanes, so it is marked
// JOB: RWStructuredBuffer Bins[0] u0 : u32 0
// JOB: RWStructuredBuffer Bins[1] u0 : u32 0
// JOB: expect Bins[0] : u32 12
// JOB: expect Bins[1] : u32 16

!Bins = !hlslres.structured_buffer<i32, writable>
hlslres.resource @Bins : !Bins range 2
hlslres.entry_point compute @main threads [8, 1, 1]

func.func @main() {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %thread = hlslres.system_value group_index : i32
  %is_odd = arith.trunci %thread : i32 to i1
  scf.if %is_odd {
    %bins = hlslres.handle_from_implicit_binding @Bins[%one] range 2 : !Bins
    tally.count %bins[%zero], %thread : !Bins, i32
  } else {
    %bins = hlslres.handle_from_implicit_binding @Bins[%zero] range 2 : !Bins
    tally.count %bins[%zero], %thread : !Bins, i32
  }
  return
}
