// What the targets have no atomic for becomes a loop of compare and exchange.
// RUN: cat %s | %{convert-and-run}
// JOB: dispatch 3 1 1
// JOB: RWStructuredBuffer k_arg0 u0 binding=0 : f32 0.5 -1 0
// JOB: RWStructuredBuffer k_arg1 u1 binding=1 : i32 1 0
// JOB: RWStructuredBuffer k_arg2 u2 binding=2 : u8 9 250 9 9
// JOB: expect k_arg0 : f32 84.5 7 28
// JOB: expect k_arg1 : i32 16777216 48
// JOB: expect k_arg2 : u8 9 42 9 9

gpu.module @kernels {
  memref.global "private" @sum : memref<f32, 3> = uninitialized
  gpu.func @k(%reals: memref<3xf32>, %words: memref<2xi32>, %bytes: memref<4xi8>) kernel
      attributes {known_block_size = array<i32: 8, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %two = arith.constant 2 : i32
    %twoInByte = arith.constant 2 : i8
    %zero = arith.constant 0.0 : f32
    %thread = gpu.thread_id x
    %number = arith.index_cast %thread : index to i32
    %x = arith.sitofp %number : i32 to f32
    memref.atomic_rmw addf %x, %reals[%c0] : (f32, memref<3xf32>) -> f32
    memref.atomic_rmw maximumf %x, %reals[%c1] : (f32, memref<3xf32>) -> f32
    memref.atomic_rmw muli %two, %words[%c0] : (i32, memref<2xi32>) -> i32
    memref.generic_atomic_rmw %words[%c1] : memref<2xi32> {
    ^bb0(%old: i32):
      %new = arith.addi %old, %two : i32
      memref.atomic_yield %new : i32
    }
    memref.atomic_rmw addi %twoInByte, %bytes[%c1] : (i8, memref<4xi8>) -> i8

    %cleared = memref.get_global @sum : memref<f32, 3>
    memref.store %zero, %cleared[] : memref<f32, 3>
    gpu.barrier
    %shared = memref.get_global @sum : memref<f32, 3>
    memref.atomic_rmw addf %x, %shared[] : (f32, memref<f32, 3>) -> f32
    gpu.barrier
    %total = memref.load %cleared[] : memref<f32, 3>
    memref.store %total, %reals[%c2] : memref<3xf32>
    gpu.return
  }
}
