// RUN: %{run-both}

!Pair = !hlslres.struct<"Pair" {skipped: f32, count: i32}>
!Structured = !hlslres.structured_buffer<!Pair, writable|coherent>
!Raw = !hlslres.raw_buffer<writable>
!Typed = !hlslres.typed_buffer<i32, writable|signed>
hlslres.resource @Structured : !Structured register <0>
hlslres.resource @Raw : !Raw register <1>
hlslres.resource @Typed : !Typed register <2>
hlslres.entry_point compute @main threads [4, 1, 1]

func.func @main() {
  %structured = hlslres.handle_from_binding @Structured : !Structured
  %raw = hlslres.handle_from_binding @Raw : !Raw
  %typed = hlslres.handle_from_binding @Typed : !Typed
  %index = hlslres.system_value group_index : i32
  %two = arith.constant 2 : i32
  %bit = arith.shli %two, %index : i32
  %centered = arith.subi %index, %two : i32

  %0 = hlslres.buffer.atomic add %structured[4, 1], %bit : !Structured, i32
  %1 = hlslres.buffer.atomic and %raw[0], %centered : !Raw, i32
  %2 = hlslres.buffer.atomic or %raw[4], %bit : !Raw, i32
  %3 = hlslres.buffer.atomic xor %raw[8], %bit : !Raw, i32
  %4 = hlslres.buffer.atomic umin %raw[12], %centered : !Raw, i32
  %5 = hlslres.buffer.atomic umax %raw[16], %centered : !Raw, i32
  %6 = hlslres.buffer.atomic smin %typed[4], %centered : !Typed, i32
  %7 = hlslres.buffer.atomic smax %typed[5], %centered : !Typed, i32

  %old = hlslres.buffer.atomic compare_exchange %typed[%index], %bit compare %two : !Typed, i32
  %8 = hlslres.buffer.atomic exchange %structured[%index, 1], %old : !Structured, i32
  return
}

// JOB: RWStructuredBuffer Structured u0 : 0*9 100
// JOB: RWByteAddressBuffer Raw u1 : 255 1 3 9 9
// JOB: RWBuffer Typed u2 format=i32 : 2 5 2 6 0 -9
// JOB: expect Structured : 0 2 0 5 0 2 0 6 0 130
// JOB: expect Raw : 0 31 29 0 0xFFFFFFFF
// JOB: expect Typed : i32 2 5 8 6 -2 1
