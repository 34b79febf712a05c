// RUN: %{run-both}
// RUN: hlslres-compile %s --emit=dxil | FileCheck %s --check-prefix=DXIL
// RUN: hlslres-compile %s --emit=hlslres | FileCheck %s
// JOB: StructuredBuffer k_arg0 t0 binding=0 : f32 1 2 3 4 5 6 7 8
// JOB: StructuredBuffer k_arg1 t1 binding=1 : f32 10 20 30 40 50 60 70
// JOB: RWStructuredBuffer k_arg2 u0 binding=2 : f32 0*16
// JOB: RWStructuredBuffer k_arg3 u1 binding=3 : i8 1 2 3 4 5 6 7 8
// JOB: expect k_arg2 : f32 11 22 33 44 1 0 0 0  25 36 47 58 0 5 0 0
// JOB: expect k_arg3 : i8 1 4 9 16 25 36 49 64

// CHECK: @k_arg0 : !hlslres.structured_buffer<vector<4xf32>>
// Its loads start at any element.
// CHECK: @k_arg1 : !hlslres.structured_buffer<f32>
// Its size lets scalars lie in vectors too.
// CHECK: @k_arg2 : !hlslres.structured_buffer<vector<4xf32>, writable>
// CHECK: hlslres.buffer.load %k_arg0[%{{[0-9]+}}] : {{.*}} -> vector<4xf32>
// CHECK: hlslres.buffer.store {{.*}}%k_arg2[%{{[0-9]+}}] : vector<4xf32>
// CHECK-NOT: atomic
// DXIL-COUNT-6: dxil.raw_buffer_load
// DXIL-NOT: dxil.raw_buffer_load

!Row = memref<8xf32, strided<[1], offset: ?>>
gpu.module @kernels {
  gpu.func @k(%aligned: memref<?xf32>, %shifted: memref<7xf32>, %out: memref<2x8xf32>, %bytes: memref<2x4xi8>) kernel
      attributes {known_block_size = array<i32: 2, 1, 1>} {
    %0 = arith.constant 0 : index
    %4 = arith.constant 4 : index
    %x = gpu.thread_id x
    %start = arith.muli %x, %4 : index
    %first = vector.load %aligned[%start] : memref<?xf32>, vector<4xf32>
    %second = vector.load %shifted[%x] : memref<7xf32>, vector<4xf32>
    %sum = arith.addf %first, %second : vector<4xf32>
    %row = memref.subview %out[%x, 0] [1, 8] [1, 1] : memref<2x8xf32> to !Row
    vector.transfer_write %sum, %row[%0] {in_bounds = [true]} : vector<4xf32>, !Row
    %lane = vector.extract %first[0] : f32 from vector<4xf32>
    %after = arith.addi %x, %4 : index
    memref.store %lane, %row[%after] : !Row

    %four = vector.load %bytes[%x, %0] : memref<2x4xi8>, vector<4xi8>
    %squares = arith.muli %four, %four : vector<4xi8>
    vector.store %squares, %bytes[%x, %0] : memref<2x4xi8>, vector<4xi8>
    gpu.return
  }
}
