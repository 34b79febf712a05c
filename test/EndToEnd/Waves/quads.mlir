// Debian's lavapipe has no quad operations.
// RUN: %{run-both} --only=dxil

!Out = !hlslres.structured_buffer<vector<4xi32>, writable>
hlslres.resource @Out : !Out register <0>
hlslres.entry_point compute @main threads [8, 1, 1]

func.func @main() {
  %out = hlslres.handle_from_binding @Out : !Out
  %index = hlslres.system_value group_index : i32
  %two = arith.constant 2 : i32
  %x = hlslres.quad.read_across x %index : i32
  %y = hlslres.quad.read_across y %index : i32
  %diagonal = hlslres.quad.read_across diagonal %index : i32
  %third = hlslres.quad.read_lane %index, %two : i32
  %all = vector.from_elements %x, %y, %diagonal, %third : vector<4xi32>
  hlslres.buffer.store %all, %out[%index] : vector<4xi32>, !Out
  return
}

// JOB: RWStructuredBuffer Out u0 : 0*32
// JOB: expect Out : 1 2 3 2  0 3 2 2  3 0 1 2  2 1 0 2
// JOB:              5 6 7 6  4 7 6 6  7 4 5 6  6 5 4 6
