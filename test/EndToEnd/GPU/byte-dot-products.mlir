// RUN: %{run-both}
// RUN: hlslres-compile %s --emit=hlslres | FileCheck %s
// RUN: hlslres-compile %s --emit=dxil | FileCheck %s --check-prefix=DXIL
// RUN: hlslres-compile %s -fspv-target-env=vulkan1.3 --emit=spirv | FileCheck %s --check-prefix=SPIRV
// Older targets have no such instruction.
// RUN: hlslres-run %s -T cs_6_0 --on=cpu
// RUN: hlslres-run %s -fspv-target-env=vulkan1.0
// RUN: hlslres-compile %s --emit=spirv | FileCheck %s --check-prefix=OLD
// JOB: StructuredBuffer k_arg0 t0 binding=0 : i8 1 -2 3 -128 127 6 -7 8
// JOB: StructuredBuffer k_arg1 t1 binding=1 : i8 -1 5 -100 -128 127 2 3 -4
// JOB: RWStructuredBuffer k_arg2 u0 binding=2 : i32 0*6
// JOB: expect k_arg2 : i32 1196 1779 -592 821 32161 37281

// The words go from the loads to the product as they are.
// CHECK: %[[A:.*]] = hlslres.buffer.load %k_arg0[0]
// CHECK: %[[B:.*]] = hlslres.buffer.load %k_arg1[0]
// CHECK: hlslres.packed_dot signed %[[A]], %[[B]]
// DXIL: dxil.dot4_add_i8
// DXIL: dxil.dot4_add_u8
// SPIRV: [Shader, DotProductInput4x8BitPacked, DotProduct], []>
// OLD: [Shader], []>

gpu.module @kernels {
  gpu.func @k(%a: memref<8xi8>, %b: memref<8xi8>, %out: memref<6xi32>) kernel
      attributes {known_block_size = array<i32: 1, 1, 1>} {
    %0 = arith.constant 0 : index
    %4 = arith.constant 4 : index
    %5 = arith.constant 5 : index
    %x = vector.load %a[%0] : memref<8xi8>, vector<8xi8>
    %y = vector.load %b[%0] : memref<8xi8>, vector<8xi8>
    %sx = arith.extsi %x : vector<8xi8> to vector<8xi32>
    %sy = arith.extsi %y : vector<8xi8> to vector<8xi32>
    %signed = arith.muli %sx, %sy : vector<8xi32>
    %signed_sum = vector.reduction <add>, %signed : vector<8xi32> into i32
    memref.store %signed_sum, %out[%4] : memref<6xi32>
    %ux = arith.extui %x : vector<8xi8> to vector<8xi32>
    %uy = arith.extui %y : vector<8xi8> to vector<8xi32>
    %unsigned = arith.muli %ux, %uy : vector<8xi32>
    %unsigned_sum = vector.reduction <add>, %unsigned : vector<8xi32> into i32
    memref.store %unsigned_sum, %out[%5] : memref<6xi32>

    %left = vector.shape_cast %x : vector<8xi8> to vector<2x4xi8>
    %right = vector.shape_cast %y : vector<8xi8> to vector<4x2xi8>
    %start = arith.constant dense<1000> : vector<2x2xi32>
    %product = vector.contract {iterator_types = ["parallel", "parallel", "reduction"], indexing_maps = [
        affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]}
        %left, %right, %start : vector<2x4xi8>, vector<4x2xi8> into vector<2x2xi32>
    %flat = vector.shape_cast %product : vector<2x2xi32> to vector<4xi32>
    vector.store %flat, %out[%0] : memref<6xi32>, vector<4xi32>
    gpu.return
  }
}
