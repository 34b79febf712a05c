// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: hlslres-opt abi.mlir --convert-gpu-to-hlslres -o abi.out.mlir && FileCheck %s < abi.out.mlir
// RUN: hlslres-compile abi.out.mlir -spirv --describe | FileCheck %s --check-prefix=BOUND

// CHECK: hlslres.profile<vulkan = "1.1">
// CHECK: hlslres.entry_point compute @scale threads [8, 1, 1] wave_size [32]
// BOUND-DAG: scale_arg0 RWStructuredBuffer{{.*}} set 2, binding 7
// BOUND-DAG: scale_arg1 StructuredBuffer{{.*}} set 2, binding 3
// BOUND-DAG: scale_arg2 ConstantBuffer{{.*}} set 1, binding 0

// RUN: sed s/f32/f64/g abi.mlir | hlslres-opt --convert-gpu-to-hlslres -o wide.mlir
// RUN: not hlslres-compile wide.mlir -spirv 2>&1 | grep 'needs the capability Float64, which spirv.target_env lacks'
// RUN: hlslres-compile wide.mlir -spirv -fspv-target-env=vulkan1.2 -Fo wide.spv
// RUN: sed s/Uniform/PushConstant/ abi.mlir | not hlslres-opt --convert-gpu-to-hlslres 2>&1 | grep 'StorageBuffer or Uniform, not PushConstant'

// An unused argument keeps its place, and those of another kernel take none.
// RUN: hlslres-opt unused.mlir --convert-gpu-to-hlslres -o unused.out.mlir
// RUN: hlslres-compile unused.out.mlir -E second -Fo a.dxil -Fspv a.spv --describe | FileCheck %s --check-prefix=UNUSED
// UNUSED: second_arg1 {{.*}} t1, space0 set 0, binding 1
// UNUSED: second_arg2 {{.*}} u0, space0 set 0, binding 2

//--- abi.mlir
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @scale(%data: memref<8xf32> {spirv.interface_var_abi = #spirv.interface_var_abi<(2, 7)>},
                    %factor: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(2, 3), StorageBuffer>},
                    %bias: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(1, 0), Uniform>}) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1], subgroup_size = 32>} {
      %i = gpu.thread_id x
      %sum = arith.addf %factor, %bias : f32
      memref.store %sum, %data[%i] : memref<8xf32>
      gpu.return
    }
  }
}

//--- unused.mlir
gpu.module @kernels {
  gpu.func @first(%other: memref<f32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    gpu.return
  }
  gpu.func @second(%unused: memref<f32>, %in: memref<f32>, %out: memref<f32>) kernel
      attributes {known_block_size = array<i32: 1, 1, 1>} {
    %value = memref.load %in[] : memref<f32>
    memref.store %value, %out[] : memref<f32>
    gpu.return
  }
}
