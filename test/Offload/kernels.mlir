// RUN: hlslres-opt %s --hlslres-kernel-pipeline=threads=128 -o %t.mlir && FileCheck %s < %t.mlir
// RUN: hlslres-compile %t.mlir -E layer_kernel --emit=spirv | FileCheck %s --check-prefix=FUSABLE
// FUSABLE-NOT: no_contraction
// FUSABLE: spirv.FMul
// FUSABLE-NOT: no_contraction

// The product stays on the device, and the result is the caller's.
// CHECK-LABEL: func.func @layer
// CHECK: %[[PRODUCT:.*]] = gpu.alloc
// CHECK-NEXT: gpu.launch_func {{.*}} blocks in (%c32, %c1, %c1) threads in (%c128, %c1, %c1)
// CHECK: memref.alloc
// CHECK: gpu.launch_func {{.*}} blocks in (%c8, %c1, %c1)
// CHECK: gpu.dealloc %[[PRODUCT]]

// The sum starts from the fill's constant, and is stored once.
// CHECK-LABEL: gpu.func @layer_kernel
// CHECK: %[[ZERO:.*]] = arith.constant 0.0
// CHECK: %[[SUM:.*]] = scf.for {{.*}} iter_args(%{{.*}} = %[[ZERO]])
// CHECK-NEXT: memref.load
// CHECK-NEXT: memref.load
// CHECK-NEXT: arith.mulf {{.*}} fastmath<contract>
// CHECK-NEXT: arith.addf {{.*}} fastmath<contract>
// CHECK-NEXT: scf.yield
// CHECK: memref.store %[[SUM]]

// CHECK-LABEL: gpu.func @layer_kernel
// CHECK: gpu.all_reduce
func.func @layer(%a: tensor<8x100xf32>, %b: tensor<100x512xf32>) -> tensor<8xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<8x512xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<8x512xf32>) -> tensor<8x512xf32>
  %c = linalg.matmul ins(%a, %b : tensor<8x100xf32>, tensor<100x512xf32>) outs(%start : tensor<8x512xf32>) -> tensor<8x512xf32>
  %none = tensor.empty() : tensor<8xf32>
  %least = linalg.fill ins(%zero : f32) outs(%none : tensor<8xf32>) -> tensor<8xf32>
  %largest = linalg.reduce { arith.maximumf } ins(%c : tensor<8x512xf32>) outs(%least : tensor<8xf32>) dimensions = [1]
  return %largest : tensor<8xf32>
}
