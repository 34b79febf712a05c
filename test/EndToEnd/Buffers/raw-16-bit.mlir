// A store of half a word leaves the other half alone, whoever else writes it.
// RUN: %{run-both} -enable-16bit-types

!Data = !hlslres.raw_buffer<writable>
hlslres.resource @Data : !Data register <0>
hlslres.entry_point compute @main threads [4, 1, 1]

func.func @main() {
  %data = hlslres.handle_from_binding @Data : !Data
  %index = hlslres.system_value group_index : i32
  %from = arith.addi %index, %index : i32
  %ten = arith.constant 10 : i32
  %to = arith.addi %from, %ten : i32
  %value = hlslres.buffer.load %data[%from] : !Data -> f16
  %twice = arith.addf %value, %value : f16
  hlslres.buffer.store %twice, %data[%to] : f16, !Data
  return
}

// JOB: RWByteAddressBuffer Data u0 : f16 1 2 3 4 7*6
// JOB: expect Data : f16 1 2 3 4 7 2 4 6 8 7
