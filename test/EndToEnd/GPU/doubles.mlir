// DXIL has these functions only for floats.
// RUN: cat %s | %{convert-and-run}
// JOB: StructuredBuffer k_arg0 t0 binding=0 : f64 2.5 -2.5 0.49999999999999994 -4503599627370497  2 1e300 0 0x0010000000000000
// JOB: RWStructuredBuffer k_arg1 u0 binding=1 : f64 0*28
// JOB: expect k_arg1 : f64

!Doubles = vector<4xf64>
!Out = memref<7x4xf64>
gpu.module @kernels {
  gpu.func @k(%in: memref<8xf64>, %out: !Out) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %x = affine.vector_load %in[0] : memref<8xf64>, !Doubles
    %y = affine.vector_load %in[4] : memref<8xf64>, !Doubles
    %floor = math.floor %x : !Doubles
    affine.vector_store %floor, %out[0, 0] : !Out, !Doubles
    // JOB:   2 -3 0 -4503599627370497
    %ceiling = math.ceil %x : !Doubles
    affine.vector_store %ceiling, %out[1, 0] : !Out, !Doubles
    // JOB:   3 -2 1 -4503599627370497
    %truncated = math.trunc %x : !Doubles
    affine.vector_store %truncated, %out[2, 0] : !Out, !Doubles
    // JOB:   2 -2 0 -4503599627370497
    %away = math.round %x : !Doubles
    affine.vector_store %away, %out[3, 0] : !Out, !Doubles
    // JOB:   3 -3 0 -4503599627370497
    %even = math.roundeven %x : !Doubles
    affine.vector_store %even, %out[4, 0] : !Out, !Doubles
    // JOB:   2 -2 0 -4503599627370497
    %root = math.sqrt %y : !Doubles
    affine.vector_store %root, %out[5, 0] : !Out, !Doubles
    // JOB:   1.4142135623730951 1e150 0 0x2000000000000000
    // Without AVX-512, lavapipe 22 does not truncate a quotient above 2^24.
    %divisors = arith.constant dense<[2.0, 2.0, 2.0, 4294967296.0]> : !Doubles
    %remainder = arith.remf %x, %divisors : !Doubles
    affine.vector_store %remainder, %out[6, 0] : !Out, !Doubles
    // JOB:   0.5 -0.5 0.49999999999999994 -1
    gpu.return
  }
}
