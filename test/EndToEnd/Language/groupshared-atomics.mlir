// RUN: %{run-both}

!Out = !hlslres.structured_buffer<i32, writable>
!Cells = !hlslres.ref<!hlslres.array<3 x i32>, groupshared>
hlslres.resource @Out : !Out register <0>
hlslres.global "private" groupshared @cells : !hlslres.array<3 x i32>
hlslres.entry_point compute @main threads [40, 1, 1]

func.func @main() {
  %out = hlslres.handle_from_binding @Out : !Out
  %cells = hlslres.address_of @cells : !Cells
  %index = hlslres.system_value group_index : i32
  %three = arith.constant 3 : i32
  %owns = arith.cmpi ult, %index, %three : i32
  scf.if %owns {
    hlslres.store %three, %cells[%index] : i32, !Cells
  }
  hlslres.barrier group_memory|group_sync
  %negated = arith.subi %three, %index : i32
  %nine = arith.constant 9 : i32
  %0 = hlslres.atomic add %cells[0], %index : !Cells, i32
  %1 = hlslres.atomic smin %cells[1], %negated : !Cells, i32
  %2 = hlslres.atomic compare_exchange %cells[2], %nine compare %three : !Cells, i32
  hlslres.barrier group_memory|group_sync
  scf.if %owns {
    %value = hlslres.load %cells[%index] : !Cells -> i32
    hlslres.buffer.store %value, %out[%index] : i32, !Out
  }
  return
}

// JOB: RWStructuredBuffer Out u0 : 0*3
// JOB: expect Out : i32 783 -36 9
