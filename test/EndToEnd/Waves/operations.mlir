// Lane 1 is inactive.
// RUN: %{run-both}

!In = !hlslres.structured_buffer<i32>
!Out = !hlslres.structured_buffer<!hlslres.array<4 x vector<4xi32>>, writable>
hlslres.resource @In : !In register <0>
hlslres.resource @Out : !Out register <1>
hlslres.entry_point compute @main threads [4, 1, 1]

func.func @main() {
  %in = hlslres.handle_from_binding @In : !In
  %out = hlslres.handle_from_binding @Out : !Out
  %lane = hlslres.system_value lane_index : i32
  %x = hlslres.buffer.load %in[%lane] : !In -> i32
  %zero = arith.constant 0 : i32
  %three = arith.constant 3 : i32
  %active = arith.cmpi ne, %x, %zero : i32
  scf.if %active {
    %positive = arith.cmpi sgt, %x, %zero : i32
    %ballot = hlslres.wave.ballot %positive : vector<4xi32>
    %real = arith.sitofp %x : i32 to f32
    %fmax = hlslres.wave.reduce fmax %real : f32
    %first = hlslres.wave.is_first_lane
    %any = hlslres.wave.vote any %positive
    %all = hlslres.wave.vote all %positive
    %equal = hlslres.wave.all_equal %x : i32
    %flags = vector.from_elements %first, %any, %all, %equal : vector<4xi1>

    %0 = hlslres.wave.reduce product %x : i32
    %1 = hlslres.wave.reduce smin %x : i32
    %2 = hlslres.wave.reduce umin %x : i32
    %3 = hlslres.wave.reduce xor %x : i32
    %4 = hlslres.wave.reduce prefix sum %x : i32
    %5 = hlslres.wave.read_lane %x, %three : i32
    %6 = hlslres.wave.read_first_lane %x : i32
    %7 = hlslres.wave.count_bits prefix %positive
    %8 = vector.extract %ballot[0] : i32 from vector<4xi32>
    %9 = arith.fptosi %fmax : f32 to i32
    %a = vector.from_elements %0, %1, %2, %3 : vector<4xi32>
    %b = vector.from_elements %4, %5, %6, %7 : vector<4xi32>
    %c = vector.from_elements %8, %9, %zero, %zero : vector<4xi32>
    %d = arith.extui %flags : vector<4xi1> to vector<4xi32>
    hlslres.buffer.store %a, %out[%lane, 0] : vector<4xi32>, !Out
    hlslres.buffer.store %b, %out[%lane, 1] : vector<4xi32>, !Out
    hlslres.buffer.store %c, %out[%lane, 2] : vector<4xi32>, !Out
    hlslres.buffer.store %d, %out[%lane, 3] : vector<4xi32>, !Out
  }
  return
}

// JOB: StructuredBuffer In t0 : i32 2 0 -3 5
// JOB: RWStructuredBuffer Out u1 : 0*64
// JOB: expect Out : i32
// JOB:   -30 -3 2 -6   0 5 2 0  9 5 0 0  1 1 0 0
// JOB:   0*16
// JOB:   -30 -3 2 -6   2 5 2 1  9 5 0 0  0 1 0 0
// JOB:   -30 -3 2 -6  -1 5 2 1  9 5 0 0  0 1 0 0
