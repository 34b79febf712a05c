// RUN: hlslres-run %s -fspv-extension=SPV_KHR_16bit_storage
// RUN: hlslres-run %s -enable-16bit-types --on=cpu
// RUN: hlslres-compile %s -spirv -fspv-target-env=vulkan1.3 -WX -Fo %t.spv
// RUN: %if newer-lavapipe %{ %{build}/conda/bin/spirv-val --target-env vulkan1.3 %t.spv && %{on-newer-lavapipe} hlslres-run %s %t.spv %}
// JOB: StructuredBuffer k_arg0 t0 binding=0 : f16 1*8 2*8 3*8 4*8 5*8 6*8 7*8 8*8
// JOB: RWStructuredBuffer k_arg1 u0 binding=1 : f32 0*128
// JOB: RWStructuredBuffer k_arg2 u1 binding=2 : i32 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20 -9 20
// JOB: ConstantBuffer k_constants b0 binding=3 : u32 1 _*3
// Twice the value, between 5 and 12, less 1; the negative half of it, transposed.
// JOB: expect k_arg1 : f32 4*16 5*8 7*8 9*8 11*24 -0.5 -1 -1.5 -2 -2.5 -3 -3.5 -4 -0.5 -1 -1.5 -2 -2.5 -3 -3.5 -4 -0.5 -1 -1.5 -2 -2.5 -3 -3.5 -4 -0.5 -1 -1.5 -2 -2.5 -3 -3.5 -4 -0.5 -1 -1.5 -2 -2.5 -3 -3.5 -4 -0.5 -1 -1.5 -2 -2.5 -3 -3.5 -4 -0.5 -1 -1.5 -2 -2.5 -3 -3.5 -4 -0.5 -1 -1.5 -2 -2.5 -3 -3.5 -4
// JOB: expect k_arg2 : i32 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10 4 -10

!Half = !gpu.mma_matrix<8x8xf16, "COp">
!Real = !gpu.mma_matrix<8x8xf32, "COp">
!Whole = !gpu.mma_matrix<8x8xi32, "COp">
gpu.module @kernels {
  gpu.func @k(%in: memref<8x8xf16>, %out: memref<16x8xf32>, %words: memref<8x8xi32>, %is_first: i1) kernel
      attributes {known_block_size = array<i32: 8, 1, 1>} {
    %0 = arith.constant 0 : index
    %8 = arith.constant 8 : index
    %one = arith.constant 1.0 : f32
    %two = arith.constant 2.0 : f32
    %five = arith.constant 5.0 : f32
    %twelve = arith.constant 12.0 : f32
    %ones = gpu.subgroup_mma_constant_matrix %one : !Real
    %twos = gpu.subgroup_mma_constant_matrix %two : !Real
    %fives = gpu.subgroup_mma_constant_matrix %five : !Real
    %twelves = gpu.subgroup_mma_constant_matrix %twelve : !Real
    %halves = gpu.subgroup_mma_load_matrix %in[%0, %0] {leadDimension = 8 : index} : memref<8x8xf16> -> !Half
    %x = gpu.subgroup_mma_elementwise extf %halves : (!Half) -> !Real
    %twice = gpu.subgroup_mma_elementwise addf %x, %x : (!Real, !Real) -> !Real
    %raised = gpu.subgroup_mma_elementwise maxf %twice, %fives : (!Real, !Real) -> !Real
    %clamped = gpu.subgroup_mma_elementwise minf %raised, %twelves : (!Real, !Real) -> !Real
    %less = gpu.subgroup_mma_elementwise subf %clamped, %ones : (!Real, !Real) -> !Real
    %chosen = arith.select %is_first, %less, %ones : !Real
    gpu.subgroup_mma_store_matrix %chosen, %out[%0, %0] {leadDimension = 8 : index} : !Real, memref<16x8xf32>

    // An element that a lane takes out of one matrix has its place in another.
    %own = gpu.subgroup_mma_extract_thread_local %x[%0] : !Real -> f32
    %spoilt = gpu.subgroup_mma_insert_thread_local %twelve, %x[%0] : f32, !Real -> !Real
    %mended = gpu.subgroup_mma_insert_thread_local %own, %spoilt[%0] : f32, !Real -> !Real
    %half = gpu.subgroup_mma_elementwise divf %mended, %twos : (!Real, !Real) -> !Real
    %negative = gpu.subgroup_mma_elementwise negatef %half : (!Real) -> !Real
    gpu.subgroup_mma_store_matrix %negative, %out[%8, %0] {leadDimension = 8 : index, transpose} : !Real, memref<16x8xf32>

    %divisor = arith.constant 2 : i32
    %divisors = gpu.subgroup_mma_constant_matrix %divisor : !Whole
    %n = gpu.subgroup_mma_load_matrix %words[%0, %0] {leadDimension = 8 : index} : memref<8x8xi32> -> !Whole
    %quotient = gpu.subgroup_mma_elementwise divs %n, %divisors : (!Whole, !Whole) -> !Whole
    %opposite = gpu.subgroup_mma_elementwise negates %quotient : (!Whole) -> !Whole
    gpu.subgroup_mma_store_matrix %opposite, %words[%0, %0] {leadDimension = 8 : index} : !Whole, memref<8x8xi32>
    gpu.return
  }
}
