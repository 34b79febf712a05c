// RUN: hlslres-opt %s --convert-gpu-to-hlslres | FileCheck %s --implicit-check-not=hlslres.resource

// An argument in the memory of a group or a thread is no buffer.
// CHECK-COUNT-3: hlslres.global {{.*}}groupshared
// CHECK: hlslres.resource @k_arg7 :
// CHECK: hlslres.resource @k_arg8 :
// CHECK-COUNT-4: hlslres.variable
gpu.module @kernels {
  gpu.func @k(%0: memref<f32, 3>, %1: memref<f32, #gpu.address_space<workgroup>>,
              %2: memref<f32, #spirv.storage_class<Workgroup>>, %3: memref<f32, 5 : i32>,
              %4: memref<f32, #gpu.address_space<private>>, %5: memref<f32, #spirv.storage_class<Private>>,
              %6: memref<f32, #spirv.storage_class<Function>>, %7: memref<f32, #gpu.address_space<global>>,
              %8: memref<f32, #spirv.storage_class<StorageBuffer>>) kernel
      attributes {known_block_size = array<i32: 1, 1, 1>} {
    memref.copy %7, %0 : memref<f32, #gpu.address_space<global>> to memref<f32, 3>
    memref.copy %0, %1 : memref<f32, 3> to memref<f32, #gpu.address_space<workgroup>>
    memref.copy %1, %2 : memref<f32, #gpu.address_space<workgroup>> to memref<f32, #spirv.storage_class<Workgroup>>
    memref.copy %2, %3 : memref<f32, #spirv.storage_class<Workgroup>> to memref<f32, 5 : i32>
    memref.copy %3, %4 : memref<f32, 5 : i32> to memref<f32, #gpu.address_space<private>>
    memref.copy %4, %5 : memref<f32, #gpu.address_space<private>> to memref<f32, #spirv.storage_class<Private>>
    memref.copy %5, %6 : memref<f32, #spirv.storage_class<Private>> to memref<f32, #spirv.storage_class<Function>>
    memref.copy %6, %8 : memref<f32, #spirv.storage_class<Function>> to memref<f32, #spirv.storage_class<StorageBuffer>>
    gpu.return
  }
}
