// No stock pass changes which lanes run an operation together.
// UNSUPPORTED: sanitizers
// RUN: %{run-both}
// RUN: %{python} %S/../Inputs/every-stock-pass.py %s %t.passes

!Out = !hlslres.structured_buffer<vector<4xi32>, writable>
hlslres.resource @Out : !Out register <0>
hlslres.entry_point compute @main threads [4, 1, 1]

func.func private @sum(%x: i32) -> i32 {
  %0 = hlslres.wave.reduce sum %x : i32
  return %0 : i32
}

func.func @main() {
  %out = hlslres.handle_from_binding @Out : !Out
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %hundred = arith.constant 100 : i32
  %lane = hlslres.system_value group_index : i32
  %bit = arith.shli %one, %lane : i32
  %low = arith.cmpi ult, %lane, %two : i32

  %arms = scf.if %low -> i32 {
    %0 = hlslres.wave.reduce sum %bit : i32
    scf.yield %0 : i32
  } else {
    %0 = hlslres.wave.reduce sum %bit : i32
    scf.yield %0 : i32
  }

  %calls = scf.if %low -> i32 {
    %0 = func.call @sum(%bit) : (i32) -> i32
    scf.yield %0 : i32
  } else {
    %0 = func.call @sum(%bit) : (i32) -> i32
    scf.yield %0 : i32
  }

  // The low lanes go round the inner loop, the others round the outer one.
  %nested:2 = scf.while (%outerCount = %zero, %outerMasks = %zero) : (i32, i32) -> (i32, i32) {
    %inner:2 = scf.while (%count = %outerCount, %masks = %outerMasks) : (i32, i32) -> (i32, i32) {
      %mask = hlslres.wave.reduce or %bit : i32
      %shifted = arith.muli %masks, %hundred : i32
      %all = arith.addi %shifted, %mask : i32
      %next = arith.addi %count, %one : i32
      %first = arith.cmpi ult, %next, %two : i32
      %again = arith.andi %first, %low : i1
      scf.condition(%again) %next, %all : i32, i32
    } do {
    ^bb0(%count: i32, %masks: i32):
      scf.yield %count, %masks : i32, i32
    }
    %again = arith.cmpi ult, %inner#0, %two : i32
    scf.condition(%again) %inner#0, %inner#1 : i32, i32
  } do {
  ^bb0(%count: i32, %masks: i32):
    scf.yield %count, %masks : i32, i32
  }

  %last = hlslres.wave.reduce sum %bit : i32
  %results = vector.from_elements %arms, %calls, %nested#1, %last : vector<4xi32>
  hlslres.buffer.store %results, %out[%lane] : vector<4xi32>, !Out
  return
}

// JOB: RWStructuredBuffer Out u0 : 0*16
// JOB: expect Out : 3 3 1503 15  3 3 1503 15  12 12 1512 15  12 12 1512 15
