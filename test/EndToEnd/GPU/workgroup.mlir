// RUN: cat %s | %{convert-and-run}
// JOB: dispatch 2 1 1
// JOB: StructuredBuffer k_arg0 t0 binding=0 : i32 1 2 3  10 20 30
// JOB: RWStructuredBuffer k_arg1 u0 binding=1 : i32 0*6
// JOB: RWStructuredBuffer k_arg2 u1 binding=2 : i32 0
// JOB: ConstantBuffer k_constants b0 binding=3 : u32 1000  2 1 1
// JOB: expect k_arg1 : i32 2009 2008 2007  2090 2080 2070
// JOB: expect k_arg2 : i32 60

// Reverses each group's values, adds their sum and a bias, and keeps the largest sum.
gpu.module @kernels {
  gpu.func @k(%in: memref<2x3xi32>, %out: memref<6xi32>, %largest: memref<i32>, %bias: index)
      workgroup(%tile: memref<3xi32, #gpu.address_space<workgroup>>) kernel
      attributes {known_block_size = array<i32: 3, 1, 1>} {
    %x = gpu.thread_id x
    %group = gpu.block_id x
    %global = gpu.global_id x
    %size = gpu.block_dim x
    %groups = gpu.grid_dim x
    %value = memref.load %in[%group, %x] : memref<2x3xi32>
    memref.store %value, %tile[%x] : memref<3xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %mirror = affine.apply affine_map<(x)[size] -> (size - 1 - x)>(%x)[%size]
    %other = memref.load %tile[%mirror] : memref<3xi32, #gpu.address_space<workgroup>>
    %sum = gpu.all_reduce add %value uniform {} : (i32) -> i32
    %old = memref.atomic_rmw maxs %sum, %largest[] : (i32, memref<i32>) -> i32
    %scaled = arith.muli %bias, %groups : index
    %word = arith.index_cast %scaled : index to i32
    %0 = arith.addi %other, %sum : i32
    %1 = arith.addi %0, %word : i32
    memref.store %1, %out[%global] : memref<6xi32>
    gpu.return
  }
}
