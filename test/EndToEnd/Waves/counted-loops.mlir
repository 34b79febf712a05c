// Lanes that count differently still run each round together after stock passes
// that would peel the loop or unroll it in part.
// RUN: sed -n 's|^// JOB: ||p' %s > %t.job
// RUN: hlslres-opt %s --scf-for-loop-peeling --scf-for-loop-specialization --lower-affine -o %t.peeled.mlir
// RUN: hlslres-compile %t.peeled.mlir -T cs_6_5 -Fo %t.dxil && hlslres-dxil-run %t.job %t.dxil
// RUN: hlslres-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=2}),lower-affine)' \
// RUN:   -o %t.unrolled.mlir
// RUN: hlslres-compile %t.unrolled.mlir -T cs_6_5 -Fo %t.dxil && hlslres-dxil-run %t.job %t.dxil
// RUN: hlslres-opt %s --cse | FileCheck %s

!Out = !hlslres.structured_buffer<vector<3xi32>, writable>
hlslres.resource @Out : !Out register <0>
hlslres.entry_point compute @main threads [4, 1, 1]

func.func private @append(%masks: i32, %bit: i32) -> i32 {
  %hundred = arith.constant 100 : i32
  %mask = hlslres.wave.reduce or %bit : i32
  %shifted = arith.muli %masks, %hundred : i32
  %0 = arith.addi %shifted, %mask : i32
  return %0 : i32
}

func.func @main() {
  %out = hlslres.handle_from_binding @Out : !Out
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %lane = hlslres.system_value group_index : i32
  %bit = arith.shli %one, %lane : i32
  %count = arith.addi %lane, %one : i32
  %start = arith.constant 0 : index
  %step = arith.constant 2 : index
  %three = arith.constant 3 : index
  %end = arith.index_cast %count : i32 to index

  // CHECK-COUNT-2: scf.while
  %structured = scf.for %i = %start to %end step %step iter_args(%masks = %zero) -> i32 {
    %0 = func.call @append(%masks, %bit) : (i32, i32) -> i32
    scf.yield %0 : i32
  }
  %affine = affine.for %i = 0 to %end iter_args(%masks = %zero) -> i32 {
    %0 = func.call @append(%masks, %bit) : (i32, i32) -> i32
    affine.yield %0 : i32
  }
  // A loop that all lanes count alike stays.
  // CHECK: scf.for
  %alike = scf.for %i = %start to %three step %step iter_args(%masks = %zero) -> i32 {
    %0 = func.call @append(%masks, %bit) : (i32, i32) -> i32
    scf.yield %0 : i32
  }

  %results = vector.from_elements %structured, %affine, %alike : vector<3xi32>
  hlslres.buffer.store %results, %out[%lane] : vector<3xi32>, !Out
  return
}

// JOB: RWStructuredBuffer Out u0 : 0*12
// JOB: expect Out : 15 15 1515  15 1514 1515  1512 151412 1515  1512 15141208 1515
