// The functions that neither target has. Each fills a row; the values are those of C's library.
// RUN: cat %s | %{convert-and-run}
// JOB: StructuredBuffer k_arg0 t0 binding=0 : f32 -2 0.25 -1e-7 8  3 -0.5 0 -2
// JOB: StructuredBuffer k_arg1 t1 binding=1 : i32 -3 2 -1 5  3 10 -3 -1
// JOB: RWStructuredBuffer k_arg2 u0 binding=2 : f32 0*40
// JOB: RWStructuredBuffer k_arg3 u1 binding=3 : i32 0*5
// JOB: expect k_arg3 : i32 -27 1024 -1 0  1
// JOB: expect k_arg2 tolerance=0.0001 : f32

!Reals = vector<4xf32>
!Words = vector<4xi32>
!Out = memref<10x4xf32>
gpu.module @kernels {
  gpu.func @k(%reals: memref<8xf32>, %words: memref<8xi32>, %out: !Out, %whole: memref<5xi32>) kernel
      attributes {known_block_size = array<i32: 1, 1, 1>} {
    %x = affine.vector_load %reals[0] : memref<8xf32>, !Reals
    %y = affine.vector_load %reals[4] : memref<8xf32>, !Reals
    %m = affine.vector_load %words[0] : memref<8xi32>, !Words
    %n = affine.vector_load %words[4] : memref<8xi32>, !Words

    %power = math.powf %x, %y : !Reals
    affine.vector_store %power, %out[0, 0] : !Out, !Reals
    // JOB:   -8 2 1 0.015625
    %three = arith.constant dense<3.0> : !Reals
    %cube = math.powf %x, %three : !Reals
    affine.vector_store %cube, %out[1, 0] : !Out, !Reals
    // JOB:   -8 0.015625 0 512
    %raised = math.fpowi %x, %m : !Reals, !Words
    affine.vector_store %raised, %out[2, 0] : !Out, !Reals
    // JOB:   -0.125 0.0625 _ 32768
    %root = math.cbrt %x : !Reals
    affine.vector_store %root, %out[3, 0] : !Out, !Reals
    // JOB:   -1.259921 0.629961 -0.004642 2
    %error = math.erf %x : !Reals
    affine.vector_store %error, %out[4, 0] : !Out, !Reals
    // JOB:   -0.995322 0.276326 0 1
    %complement = math.erfc %x : !Reals
    affine.vector_store %complement, %out[5, 0] : !Out, !Reals
    // JOB:   1.995322 0.723674 1 0
    %sine, %cosine = math.sincos %y : !Reals
    %difference = arith.subf %sine, %cosine : !Reals
    affine.vector_store %difference, %out[6, 0] : !Out, !Reals
    // JOB:   1.131113 -1.357008 -1 -0.493151

    // Divided by x, these show their digits near zero.
    %grown = math.expm1 %x : !Reals
    %growth = arith.divf %grown, %x : !Reals
    affine.vector_store %growth, %out[7, 0] : !Out, !Reals
    // JOB:   0.432332 1.136102 1 _
    %logarithm = math.log1p %x : !Reals
    %slope = arith.divf %logarithm, %x : !Reals
    affine.vector_store %slope, %out[8, 0] : !Out, !Reals
    // JOB:   _ 0.892574 1 0.274653
    %fourth = arith.constant dense<-4> : !Words
    %inverse = math.fpowi %y, %fourth : !Reals, !Words
    affine.vector_store %inverse, %out[9, 0] : !Out, !Reals
    // JOB:   0.012346 16 _ 0.0625

    %integers = math.ipowi %m, %n : !Words
    affine.vector_store %integers, %whole[0] : memref<5xi32>, !Words
    %negative = vector.extract %x[0] : f32 from !Reals
    %fraction = vector.extract %x[1] : f32 from !Reals
    %none = math.powf %negative, %fraction : f32
    %isNaN = math.isnan %none : f32
    %flag = arith.extui %isNaN : i1 to i32
    affine.store %flag, %whole[4] : memref<5xi32>
    gpu.return
  }
}
