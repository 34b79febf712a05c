// Each subgroup has a number of its own, so every thread finds a place of its own.
// RUN: %{run-both}
// RUN: hlslres-compile %s -fspv-target-env=vulkan1.1 --emit=spirv | FileCheck %s
// CHECK: requires #spirv.vce<v1.3, [Shader, GroupNonUniform], []>
// JOB: wave-size 16
// JOB: RWStructuredBuffer k_arg0 u0 : i32 0*64
// JOB: expect k_arg0 : i32 64*64

gpu.module @kernels {
  gpu.func @k(%out: memref<64xi32>) kernel attributes {known_block_size = array<i32: 32, 2, 1>} {
    %subgroup = gpu.subgroup_id : index
    %subgroups = gpu.num_subgroups : index
    %size = gpu.subgroup_size : index
    %lane = gpu.lane_id
    %first = arith.muli %subgroup, %size : index
    %place = arith.addi %first, %lane : index
    %threads = arith.muli %subgroups, %size : index
    %word = arith.index_cast %threads : index to i32
    %old = memref.atomic_rmw addi %word, %out[%place] : (i32, memref<64xi32>) -> i32
    gpu.return
  }
}
