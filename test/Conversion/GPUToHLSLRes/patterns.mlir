// RUN: split-file %s %t
// RUN: hlslres-opt %t/kernel.mlir --mlir-very-unsafe-disable-verifier-on-parsing --hlslres-apply-pattern="label=gpu-function expect=fire" -o %t/1.mlir
// RUN: FileCheck %s --check-prefix=FUNCTION < %t/1.mlir
// RUN: hlslres-opt %t/1.mlir --hlslres-apply-pattern="label=gpu-allocation expect=fire" | FileCheck %s --check-prefix=ALLOCATION
// RUN: hlslres-opt %t/1.mlir --hlslres-apply-pattern="label=gpu-view expect=fire" | FileCheck %s --check-prefix=VIEW
// RUN: hlslres-opt %t/1.mlir --hlslres-apply-pattern="label=gpu-access expect=fire" | FileCheck %s --check-prefix=ACCESS
// RUN: hlslres-opt %t/1.mlir --hlslres-apply-pattern="label=gpu-vector-access expect=fire" | FileCheck %s --check-prefix=VECTOR
// RUN: hlslres-opt %t/1.mlir --hlslres-apply-pattern="label=gpu-id expect=fire" | FileCheck %s --check-prefix=ID
// RUN: hlslres-opt %t/1.mlir --hlslres-apply-pattern="label=gpu-workgroup expect=fire" | FileCheck %s --check-prefix=GROUP
// RUN: hlslres-opt %t/1.mlir --hlslres-apply-pattern="label=gpu-subgroup expect=fire" | FileCheck %s --check-prefix=WAVE
// RUN: hlslres-opt %t/1.mlir --hlslres-apply-pattern="label=gpu-choice expect=fire" | FileCheck %s --check-prefix=CHOICE
// RUN: hlslres-opt %t/1.mlir --hlslres-apply-pattern="label=gpu-index expect=fire" | FileCheck %s --check-prefix=INDEX
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=gpu-choice expect=decline"
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=gpu-index expect=decline"
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=gpu-function expect=decline"
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=gpu-allocation expect=decline"
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=gpu-view expect=decline"
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=gpu-access expect=decline"
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=gpu-vector-access expect=decline"
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=gpu-id expect=decline"
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=gpu-workgroup expect=decline"
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=gpu-subgroup expect=decline"

//--- kernel.mlir
// As the pass leaves it for the patterns: outside its gpu.module.
// FUNCTION: !Constants = !hlslres.struct<"Constants" {arg0_size0: i32, arg2: f32}>
// FUNCTION: hlslres.resource @k_arg0 : !hlslres.structured_buffer<f32>
// FUNCTION: hlslres.resource @k_arg1 : !hlslres.structured_buffer<f32, writable>
// FUNCTION: hlslres.resource @k_constants : !hlslres.constant_buffer<!Constants>
// FUNCTION: hlslres.entry_point compute @k threads [4, 2, 1]
gpu.func @k(%in: memref<?xf32>, %out: memref<8xf32>, %scale: f32) kernel
    attributes {known_block_size = array<i32: 4, 2, 1>} {
  // ID: hlslres.system_value group_thread_id
  %x = gpu.thread_id x
  // ALLOCATION: hlslres.variable : !hlslres.ref<!hlslres.array<6 x i32>>
  %local = memref.alloca() : memref<2x3xi1>
  // VIEW-NOT: memref.subview
  %part = memref.subview %in[%x] [2] [1] : memref<?xf32> to memref<2xf32, strided<[1], offset: ?>>
  // VECTOR-COUNT-2: hlslres.buffer.load %k_arg0
  %pair = vector.load %in[%x] : memref<?xf32>, vector<2xf32>
  // GROUP: hlslres.barrier group_memory|device_memory|group_sync
  gpu.barrier
  // WAVE: hlslres.wave.reduce sum
  %sum = gpu.subgroup_reduce add %scale : (f32) -> f32
  // ACCESS: hlslres.buffer.store %{{.*}}, %k_arg1
  memref.store %sum, %out[%x] : memref<8xf32>
  // INDEX: arith.cmpi ult
  // INDEX: arith.ceildivui
  %y = gpu.thread_id y
  %isBelow = index.cmp ult(%x, %y)
  %ratio = index.ceildivu %x, %y
  // CHOICE-NOT: arith.select {{.*}} : memref
  // CHOICE: arith.select %{{.*}} : index
  %same = arith.select %isBelow, %in, %in : memref<?xf32>
  gpu.return
}

//--- decline.mlir
gpu.module @kernels {
gpu.func @no_size(%in: memref<?xf32>, %x: f32) kernel {
  %id = gpu.cluster_id x
  %dynamic = memref.alloca(%id) : memref<?xf32>
  %size = memref.dim %in, %id : memref<?xf32>
  %one = memref.load %in[%id] : memref<?xf32>
  %pair = vector.load %in[%id] : memref<?xf32>, vector<2xf32>
  %all = gpu.all_reduce add %x {} : (f32) -> f32
  %true = arith.constant true
  %brain = arith.truncf %x : f32 to bf16
  %sum = gpu.subgroup_reduce add %brain : (bf16) -> bf16
  %same = arith.select %true, %in, %in : memref<?xf32>
  %unsigned = index.castu %id : index to ui32
  gpu.return
}
}
