// RUN: cat %s | %{convert-and-run}
// JOB: StructuredBuffer k_arg0 t0 binding=0 : f32 0 1 2 3 4 5 6 7 8 9 10 11
// JOB: RWStructuredBuffer k_arg1 u0 binding=1 : f32 0*8
// JOB: ConstantBuffer k_constants b0 binding=2 : u32 3 4 1 0
// JOB: expect k_arg1 : f32 0 0 0 0  4 12 40 -2

!Rows = memref<?x2xf32, strided<[?, 1], offset: ?>>
gpu.module @kernels {
  memref.global "private" constant @weights : memref<4xf32> = dense<[2.0, 2.0, 4.0, 2.0]>
  gpu.func @k(%in: !Rows, %out: memref<8xf32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %padding = arith.constant -1.0 : f32
    %rows = memref.dim %in, %zero : !Rows
    %column = memref.subview %in[0, 1] [%rows, 1] [1, 1] : !Rows to memref<?xf32, strided<[?], offset: ?>>
    %values = vector.transfer_read %column[%zero], %padding : memref<?xf32, strided<[?], offset: ?>>, vector<4xf32>
    %table = memref.get_global @weights : memref<4xf32>
    %weights = vector.load %table[%zero] : memref<4xf32>, vector<4xf32>
    %magnitudes = math.absf %weights : vector<4xf32>
    %products = arith.mulf %values, %magnitudes : vector<4xf32>
    %halves = memref.expand_shape %out [[0, 1]] output_shape [2, 4] : memref<8xf32> into memref<2x4xf32>
    vector.store %products, %halves[%one, %zero] : memref<2x4xf32>, vector<4xf32>
    gpu.return
  }
}
