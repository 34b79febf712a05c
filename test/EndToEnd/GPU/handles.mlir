// RUN: %{run-both}
// JOB: Texture2D k_arg0 t0 binding=0 size=2x1 format=f32 : 2 4
// JOB: Sampler k_arg1 s0 binding=1 filter=linear
// JOB: RWStructuredBuffer k_arg2 u0 binding=2 : f32 0
// JOB: RWByteAddressBuffer k_arg3 u1 binding=3 : f32 0 0
// JOB: expect k_arg2 : f32 3
// JOB: expect k_arg3 : f32 0 3

!Image = !hlslres.texture<Texture2D, f32>
gpu.module @kernels {
  gpu.func @k(%image: !Image, %sampler: !hlslres.sampler, %out: memref<f32>, %raw: !hlslres.raw_buffer<writable>) kernel
      attributes {known_block_size = array<i32: 1, 1, 1>} {
    %middle = arith.constant dense<0.5> : vector<2xf32>
    %level = arith.constant 0.0 : f32
    %texel = hlslres.texture.sample %image, %sampler[%middle : vector<2xf32>] level %level : !Image, !hlslres.sampler -> f32
    memref.store %texel, %out[] : memref<f32>
    hlslres.buffer.store %texel, %raw[4] : f32, !hlslres.raw_buffer<writable>
    gpu.return
  }
}
