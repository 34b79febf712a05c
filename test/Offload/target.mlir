// RUN: hlslres-opt %s --gpu-module-to-binary --split-input-file --verify-diagnostics | FileCheck %s

// A Vulkan object names no dialect of ours, so that stock tools read it.
// CHECK: gpu.binary @both
// CHECK-SAME: #gpu.object<#spirv.target_env<#spirv.vce<v1.3, [Shader, Float64], []>, api=Vulkan
// CHECK-SAME: #gpu.kernel_metadata<"clear", (memref<4xf64>) -> (), metadata = {offset = {{[0-9]+}} : i64, reflection =
// CHECK-SAME: \22threadGroupSize\22:[4,2,1]
// CHECK-SAME: #gpu.kernel_metadata<"idle"
// CHECK-SAME: \00\03\02#\07
// CHECK-SAME: #gpu.object<#hlslres.target<d3d12, "-T cs_6_6">
// CHECK-SAME: \22shaderModel\22:\226.6\22
// CHECK-SAME: \00DXBC
module attributes {gpu.container_module} {
  gpu.module @both [#hlslres.target<vulkan>, #hlslres.target<d3d12, "-T cs_6_6">] {
    gpu.func @clear(%data: memref<4xf64>) kernel {
      %x = gpu.thread_id x
      %zero = arith.constant 0.0 : f64
      memref.store %zero, %data[%x] : memref<4xf64>
      gpu.return
    }
    gpu.func @idle() kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
      gpu.return
    }
  }
  func.func @host(%data: memref<4xf64>) {
    %1 = arith.constant 1 : index
    %2 = arith.constant 2 : index
    %4 = arith.constant 4 : index
    gpu.launch_func @both::@clear blocks in (%1, %1, %1) threads in (%4, %2, %1) args(%data : memref<4xf64>)
    return
  }
}

// -----

// expected-error @below {{An error happened while serializing}}
gpu.module @kernels [#hlslres.target<vulkan>] {
  // expected-error @below {{the host and a kernel lay out 'memref<4xindex>' differently}}
  gpu.func @k(%places: memref<4xindex>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    gpu.return
  }
}

// -----

// expected-error @below {{An error happened while serializing}}
gpu.module @kernels [#hlslres.target<vulkan>] {
  gpu.func @k() kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{'gpu.printf' has no form in hlslres here}}
    gpu.printf "hello"
    gpu.return
  }
}

// -----

// expected-error @below {{An error happened while serializing}}
// expected-error @below {{ask for another output than its API's}}
gpu.module @kernels [#hlslres.target<d3d12, "-spirv">] {
  gpu.func @k() kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    gpu.return
  }
}
