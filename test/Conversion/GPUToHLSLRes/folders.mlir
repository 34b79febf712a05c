// MLIR 22's folders crash on both results.
// RUN: hlslres-opt %s --convert-gpu-to-hlslres --hlslres-to-spirv-pipeline | FileCheck %s

// CHECK-COUNT-2: spirv.Store
gpu.module @kernels {
  gpu.func @k(%out: memref<2xf32>, %x: f32) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %point = vector.broadcast %x : f32 to vector<f32>
    %pair = vector.shuffle %point, %point [1, 0] : vector<f32>, vector<f32>
    %lane = vector.extract %pair[0] : f32 from vector<2xf32>
    affine.store %lane, %out[0] : memref<2xf32>

    %poison = ub.poison : f32
    %constant = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
    %half = vector.insert %poison, %constant[0] : f32 into vector<2xf32>
    %kept = vector.extract %half[1] : f32 from vector<2xf32>
    affine.store %kept, %out[1] : memref<2xf32>
    gpu.return
  }
}
