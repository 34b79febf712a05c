// A store at a constant index outside a variable changes nothing.
// RUN: %{run-both}

!Out = !hlslres.structured_buffer<i32, writable>
!Local = !hlslres.ref<!hlslres.array<2 x i32>, static>
!Shared = !hlslres.ref<!hlslres.array<1 x i32>, groupshared>
hlslres.resource @Out : !Out register <0>
hlslres.global "private" static @local : !hlslres.array<2 x i32>
hlslres.global "private" groupshared @shared : !hlslres.array<1 x i32>
hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  %out = hlslres.handle_from_binding @Out : !Out
  %local = hlslres.address_of @local : !Local
  %shared = hlslres.address_of @shared : !Shared
  %zero = hlslres.system_value group_index : i32
  %kept = arith.constant 5 : i32
  %far = arith.constant 7 : i32
  hlslres.store %kept, %local[%zero] : i32, !Local
  hlslres.store %kept, %shared[0] : i32, !Shared
  hlslres.store %far, %local[%far] : i32, !Local
  hlslres.store %far, %shared[%far] : i32, !Shared
  %a = hlslres.load %local[%zero] : !Local -> i32
  %b = hlslres.load %shared[0] : !Shared -> i32
  hlslres.buffer.store %a, %out[0] : i32, !Out
  hlslres.buffer.store %b, %out[1] : i32, !Out
  return
}

// JOB: RWStructuredBuffer Out u0 : 0 0
// JOB: expect Out : 5 5
