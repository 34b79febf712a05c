// Each operation fills a row of the output.
// RUN: cat %s | %{convert-and-run}
// JOB: StructuredBuffer k_arg0 t0 binding=0 : i32 1 2 3  4 5 6  7 8 0
// JOB: RWStructuredBuffer k_arg1 u0 binding=1 : i32 0*108
// JOB: ConstantBuffer k_constants b0 binding=2 : u32 1 2 0 0
// JOB: expect k_arg1 : i32

!Out = memref<18x6xi32>
!Matrix = vector<2x3xi32>
!Pair = vector<2xi32>
!Triple = vector<3xi32>
#matmul = {
  indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
  iterator_types = ["parallel", "parallel", "reduction"]}
gpu.module @kernels {
  gpu.func @k(%in: memref<3x3xi32>, %out: !Out, %one: index, %two: index) kernel
      attributes {known_block_size = array<i32: 1, 1, 1>} {
    %zero = arith.constant 0 : index
    %m = vector.load %in[%zero, %zero] : memref<3x3xi32>, !Matrix
    %pair = vector.load %in[%two, %zero] : memref<3x3xi32>, !Pair
    %seven = vector.extract %pair[0] : i32 from !Pair

    %transposed = vector.transpose %m, [1, 0] : !Matrix to vector<3x2xi32>
    %flat0 = vector.shape_cast %transposed : vector<3x2xi32> to vector<6xi32>
    affine.vector_store %flat0, %out[0, 0] : !Out, vector<6xi32>
    // JOB:   1 4 2 5 3 6

    %sliced = vector.extract_strided_slice %m {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : !Matrix to vector<2x2xi32>
    %flat1 = vector.shape_cast %sliced : vector<2x2xi32> to vector<4xi32>
    affine.vector_store %flat1, %out[1, 0] : !Out, vector<4xi32>
    // JOB:   2 3 5 6 0 0

    %patched = vector.insert_strided_slice %pair, %m {offsets = [1, 1], strides = [1]} : !Pair into !Matrix
    %flat2 = vector.shape_cast %patched : vector<2x3xi32> to vector<6xi32>
    affine.vector_store %flat2, %out[2, 0] : !Out, vector<6xi32>
    // JOB:   1 2 3 4 7 8

    %column = vector.shape_cast %pair : !Pair to vector<2x1xi32>
    %stretched = vector.broadcast %column : vector<2x1xi32> to !Matrix
    %flat3 = vector.shape_cast %stretched : vector<2x3xi32> to vector<6xi32>
    affine.vector_store %flat3, %out[3, 0] : !Out, vector<6xi32>
    // JOB:   7 7 7 8 8 8

    %row = vector.extract %m[%one] : !Triple from !Matrix
    affine.vector_store %row, %out[4, 0] : !Out, vector<3xi32>
    // JOB:   4 5 6 0 0 0

    %replaced = vector.insert %seven, %m[%one, 2] : i32 into !Matrix
    %flat5 = vector.shape_cast %replaced : vector<2x3xi32> to vector<6xi32>
    affine.vector_store %flat5, %out[5, 0] : !Out, vector<6xi32>
    // JOB:   1 2 3 4 5 7

    %swapped = vector.shuffle %m, %patched [3, 0] : !Matrix, !Matrix
    %flat6 = vector.shape_cast %swapped : vector<2x3xi32> to vector<6xi32>
    affine.vector_store %flat6, %out[6, 0] : !Out, vector<6xi32>
    // JOB:   4 7 8 1 2 3

    %first = vector.extract %m[0] : !Triple from !Matrix
    %woven = vector.interleave %first, %row : !Triple -> vector<6xi32>
    affine.vector_store %woven, %out[7, 0] : !Out, vector<6xi32>
    // JOB:   1 4 2 5 3 6

    %even, %odd = vector.deinterleave %sliced : vector<2x2xi32> -> vector<2x1xi32>
    %flat8 = vector.shape_cast %odd : vector<2x1xi32> to vector<2xi32>
    affine.vector_store %flat8, %out[8, 0] : !Out, vector<2xi32>
    // JOB:   3 6 0 0 0 0

    %halves = vector.bitcast %sliced : vector<2x2xi32> to vector<2x8xi8>
    %ones = arith.constant dense<1> : vector<2x8xi8>
    %low = arith.andi %halves, %ones : vector<2x8xi8>
    %packed = vector.bitcast %low : vector<2x8xi8> to vector<2x2xi32>
    %flat9 = vector.shape_cast %packed : vector<2x2xi32> to vector<4xi32>
    affine.vector_store %flat9, %out[9, 0] : !Out, vector<4xi32>
    // JOB:   0 1 1 0 0 0

    %outer = vector.outerproduct %pair, %row, %m : !Pair, !Triple
    %flat10 = vector.shape_cast %outer : vector<2x3xi32> to vector<6xi32>
    affine.vector_store %flat10, %out[10, 0] : !Out, vector<6xi32>
    // JOB:   29 37 45 36 45 54

    %product = vector.contract #matmul %m, %transposed, %sliced : !Matrix, vector<3x2xi32> into vector<2x2xi32>
    %flat11 = vector.shape_cast %product : vector<2x2xi32> to vector<4xi32>
    affine.vector_store %flat11, %out[11, 0] : !Out, vector<4xi32>
    // JOB:   16 35 37 83 0 0

    %box = vector.create_mask %one, %two, %two : vector<2x2x3xi1>
    %partial = vector.mask %box {
      vector.contract #matmul %m, %transposed, %sliced : !Matrix, vector<3x2xi32> into vector<2x2xi32>
    } : vector<2x2x3xi1> -> vector<2x2xi32>
    %flat12 = vector.shape_cast %partial : vector<2x2xi32> to vector<4xi32>
    affine.vector_store %flat12, %out[12, 0] : !Out, vector<4xi32>
    // JOB:   7 17 5 6 0 0

    %sums = vector.multi_reduction <add>, %m, %row [0] : !Matrix to !Triple
    affine.vector_store %sums, %out[13, 0] : !Out, vector<3xi32>
    // JOB:   9 12 15 0 0 0

    %firstTwo = vector.constant_mask [2] : vector<3xi1>
    %largest = vector.mask %firstTwo { vector.reduction <maxsi>, %row : !Triple into i32 } : vector<3xi1> -> i32
    %smallest = vector.mask %firstTwo { vector.reduction <minui>, %row : !Triple into i32 } : vector<3xi1> -> i32
    %extremes = vector.from_elements %largest, %smallest : !Pair
    affine.vector_store %extremes, %out[14, 0] : !Out, vector<2xi32>
    // JOB:   5 4 0 0 0 0

    %upTo, %totals = vector.scan <add>, %m, %pair {inclusive = true, reduction_dim = 1} : !Matrix, !Pair
    %flat15 = vector.shape_cast %upTo : vector<2x3xi32> to vector<6xi32>
    affine.vector_store %flat15, %out[15, 0] : !Out, vector<6xi32>
    // JOB:   1 3 6 4 9 15

    %before, %lasts = vector.scan <mul>, %m, %pair {inclusive = false, reduction_dim = 1} : !Matrix, !Pair
    %flat16 = vector.shape_cast %before : vector<2x3xi32> to vector<6xi32>
    affine.vector_store %flat16, %out[16, 0] : !Out, vector<6xi32>
    // JOB:   7 7 14 8 32 160

    %doubled = scf.for %i = %zero to %two step %one iter_args(%x = %m) -> !Matrix {
      %y = arith.addi %x, %x : !Matrix
      scf.yield %y : !Matrix
    }
    %flat17 = vector.shape_cast %doubled : vector<2x3xi32> to vector<6xi32>
    affine.vector_store %flat17, %out[17, 0] : !Out, vector<6xi32>
    // JOB:   4 8 12 16 20 24
    gpu.return
  }
}
