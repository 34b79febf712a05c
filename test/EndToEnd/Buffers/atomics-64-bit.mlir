// RUN: %{run-both} --model=6_6

!Data = !hlslres.structured_buffer<i64, writable>
hlslres.resource @Data : !Data register <0>
hlslres.entry_point compute @main threads [4, 1, 1]

func.func @main() {
  %data = hlslres.handle_from_binding @Data : !Data
  %step = arith.constant 0x80000000 : i64
  %0 = hlslres.buffer.atomic add %data[0], %step : !Data, i64
  %1 = hlslres.buffer.atomic smax %data[1], %step : !Data, i64
  return
}

// JOB: RWStructuredBuffer Data u0 : i64 1 -1
// JOB: expect Data : u64 0x200000001 0x80000000
