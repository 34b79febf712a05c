// RUN: %{run-both} --model=6_0
// RUN: %{run-both} --model=6_6

!In = !hlslres.raw_buffer
!Out = !hlslres.raw_buffer<writable>
hlslres.resource @In : !In register <0>
hlslres.resource @Out : !Out register <1>
hlslres.entry_point compute @main threads [1, 1, 1]

func.func @main() {
  %in = hlslres.handle_from_binding @In : !In
  %out = hlslres.handle_from_binding @Out : !Out
  %offset = hlslres.buffer.load %in[0] : !In -> i32
  %triple = hlslres.buffer.load %in[%offset] : !In -> vector<3xf32>
  hlslres.buffer.store %triple, %out[0] : vector<3xf32>, !Out
  %size = hlslres.buffer.size %in : !In
  hlslres.buffer.store %size, %out[12] : i32, !Out
  %wide = hlslres.buffer.load %in[16] : !In -> vector<3xi64>
  %square = arith.muli %wide, %wide : vector<3xi64>
  hlslres.buffer.store %square, %out[16] : vector<3xi64>, !Out
  %real = hlslres.buffer.load %in[40] : !In -> f64
  %twice = arith.addf %real, %real : f64
  hlslres.buffer.store %twice, %out[40] : f64, !Out
  return
}

// JOB: ByteAddressBuffer In t0 : 4 f32 1 2 3 u64 3 65536 3000000000 f64 0.1
// JOB: RWByteAddressBuffer Out u1 : 0*12
// JOB: expect Out : f32 1 2 3 u32 48 u64 9 4294967296 9000000000000000000 f64 0.2
