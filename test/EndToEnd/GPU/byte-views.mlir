// RUN: cat %s | %{convert-and-run}
// RUN: hlslres-opt %s --expand-strided-metadata | %{convert-and-run}
// JOB: RWStructuredBuffer k_arg0 u0 binding=0 : i32 10 20 30 40 50 60
// JOB: RWStructuredBuffer k_arg1 u1 binding=1 : i32 0*7
// JOB: ConstantBuffer k_constants b0 binding=2 : u32 8 1 0 0
// JOB: expect k_arg0 : i32 10 20 1065353216 40 50 60
// JOB: expect k_arg1 : i32 50 40 1065353216 40 5 6 60

gpu.module @kernels {
  gpu.func @k(%arena: memref<24xi8>, %out: memref<7xi32>, %eight: index, %yes: i1) kernel
      attributes {known_block_size = array<i32: 1, 1, 1>} {
    %0 = arith.constant 0 : index
    %1 = arith.constant 1 : index
    %2 = arith.constant 2 : index
    %3 = arith.constant 3 : index
    %4 = arith.constant 4 : index
    %6 = arith.constant 6 : index
    %16 = arith.constant 16 : index
    %one = arith.constant 1.0 : f32

    // The offsets of later views count from the shift.
    %words = memref.view %arena[%eight][%2] : memref<24xi8> to memref<?x2xi32>
    %row = memref.subview %words[1, 0] [1, 2] [1, 1] : memref<?x2xi32> to memref<2xi32, strided<[1], offset: 2>>
    %fifty = memref.load %row[%0] : memref<2xi32, strided<[1], offset: 2>>
    memref.store %fifty, %out[%0] : memref<7xi32>
    %second = memref.reinterpret_cast %words to offset: [1], sizes: [], strides: []
        : memref<?x2xi32> to memref<i32, strided<[], offset: 1>>
    %forty = memref.load %second[] : memref<i32, strided<[], offset: 1>>
    memref.store %forty, %out[%1] : memref<7xi32>
    %float = memref.view %arena[%eight][] : memref<24xi8> to memref<f32>
    memref.store %one, %float[] : memref<f32>

    // Floats and integers in one variable, and a view of a view.
    %bytes = memref.alloca() : memref<16xi8>
    %floats = memref.view %bytes[%0][] : memref<16xi8> to memref<4xf32>
    %tail = memref.view %bytes[%eight][] : memref<16xi8> to memref<8xi8>
    %last = memref.view %tail[%4][] : memref<8xi8> to memref<i32>
    memref.store %one, %floats[%3] : memref<4xf32>
    %bits = memref.load %last[] : memref<i32>
    memref.store %bits, %out[%2] : memref<7xi32>

    // A choice keeps the shift.
    %front = memref.view %arena[%0][%2] : memref<24xi8> to memref<?x2xi32>
    %chosen = arith.select %yes, %words, %front : memref<?x2xi32>
    %again = memref.reinterpret_cast %chosen to offset: [1], sizes: [], strides: []
        : memref<?x2xi32> to memref<i32, strided<[], offset: 1>>
    %same = memref.load %again[] : memref<i32, strided<[], offset: 1>>
    memref.store %same, %out[%3] : memref<7xi32>

    %wide = memref.alloca() : memref<24xi8>
    %pairs = memref.view %wide[%eight][] : memref<24xi8> to memref<2xvector<2xi32>>
    %lastPair = memref.view %wide[%16][] : memref<24xi8> to memref<vector<2xi32>>
    %pair = arith.constant dense<[5, 6]> : vector<2xi32>
    memref.store %pair, %pairs[%1] : memref<2xvector<2xi32>>
    %read = memref.load %lastPair[] : memref<vector<2xi32>>
    vector.store %read, %out[%4] : memref<7xi32>, vector<2xi32>

    %end = memref.view %arena[%16][] : memref<24xi8> to memref<8xi8>
    %byte = memref.load %end[%4] : memref<8xi8>
    %sixty = arith.extui %byte : i8 to i32
    memref.store %sixty, %out[%6] : memref<7xi32>
    gpu.return
  }
}
