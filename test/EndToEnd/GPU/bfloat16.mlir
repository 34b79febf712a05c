// RUN: %{run-both} -E k -enable-16bit-types
// Storage alone needs no 16-bit arithmetic.
// RUN: hlslres-compile %s -E widen -fspv-target-env=vulkan1.1 --emit=spirv | FileCheck %s
// CHECK: [Shader, StorageBuffer16BitAccess], []>

// Ties go to even, the largest float to infinity, and a NaN stays one.
// JOB: StructuredBuffer k_arg0 t0 binding=0 : f32 0x3F808000 0x3F818000 0x7F7FFFFF 0x7F800001
// JOB: expect k_arg2 : u16 0x3F80 0x3F82 0x7F80 0x7FC0
// The first double is just above a tie, which rounding twice would lose.
// JOB: StructuredBuffer k_arg1 t1 binding=1 : f64 0x3FF0100000000001 0x3FF02FFFFFFFFFFF -2 0x3FF0100000000000
// JOB: expect k_arg3 : u16 0x3F81 0x3F81 0xC000 0x3F80
// JOB: RWStructuredBuffer k_arg2 u0 binding=2 : u16 0*4
// JOB: RWStructuredBuffer k_arg3 u1 binding=3 : u16 0*4
// Each step rounds: 256 + 1 is 256.
// JOB: StructuredBuffer k_arg4 t2 binding=4 : u16 0x4380 0x3F80 0xC040 0x3F00
// JOB: RWStructuredBuffer k_arg5 u2 binding=5 : f32 0*4
// JOB: expect k_arg5 : f32 768 6 -6 4.5

gpu.module @kernels {
  gpu.func @k(%singles: memref<4xf32>, %doubles: memref<4xf64>, %from_singles: memref<4xbf16>,
              %from_doubles: memref<4xbf16>, %in: memref<4xbf16>, %out: memref<4xf32>) kernel
      attributes {known_block_size = array<i32: 4, 1, 1>} {
    %x = gpu.thread_id x
    %single = memref.load %singles[%x] : memref<4xf32>
    %a = arith.truncf %single : f32 to bf16
    memref.store %a, %from_singles[%x] : memref<4xbf16>
    %double = memref.load %doubles[%x] : memref<4xf64>
    %b = arith.truncf %double : f64 to bf16
    memref.store %b, %from_doubles[%x] : memref<4xbf16>

    %value = memref.load %in[%x] : memref<4xbf16>
    %one = arith.constant 1.0 : bf16
    %sum = arith.addf %value, %one : bf16
    %thrice = vector.broadcast %sum : bf16 to vector<3xbf16>
    %total = vector.reduction <add>, %thrice : vector<3xbf16> into bf16
    %wide = arith.extf %total : bf16 to f32
    memref.store %wide, %out[%x] : memref<4xf32>
    gpu.return
  }

  gpu.func @widen(%in: memref<bf16>, %out: memref<f32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %value = memref.load %in[] : memref<bf16>
    %wide = arith.extf %value : bf16 to f32
    memref.store %wide, %out[] : memref<f32>
    gpu.return
  }
}
