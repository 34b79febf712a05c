// Threads write neighbouring bytes of one word. They swap them through memory space 3, which the group shares.
// RUN: cat %s | %{convert-and-run}
// JOB: StructuredBuffer k_arg0 t0 binding=0 : i8 1 -2 3 -4 5 -128 0 0
// JOB: RWStructuredBuffer k_arg1 u0 binding=1 : i8 77*8
// JOB: RWStructuredBuffer k_arg2 u1 binding=2 : u8 77*8
// JOB: expect k_arg1 : i8 -128 5 -4 3 -2 1 77 77
// JOB: expect k_arg2 : u8 0 1 0 1 0 1 77 77

gpu.module @kernels {
  gpu.func @k(%in: memref<6xi8>, %reversed: memref<6xi8>, %signs: memref<6xi1>) kernel
      attributes {known_block_size = array<i32: 6, 1, 1>} {
    %last = index.constant 5
    %zero = arith.constant 0 : i8
    %own = gpu.thread_id x
    %opposite = index.sub %last, %own
    %byte = memref.load %in[%own] : memref<6xi8>
    %isNegative = arith.cmpi slt, %byte, %zero : i8
    memref.store %isNegative, %signs[%own] : memref<6xi1>
    %shared = memref.alloc() : memref<6xi8, 3>
    memref.store %byte, %shared[%own] : memref<6xi8, 3>
    gpu.barrier
    %other = memref.load %shared[%opposite] : memref<6xi8, 3>
    memref.store %other, %reversed[%own] : memref<6xi8>
    gpu.return
  }
}
