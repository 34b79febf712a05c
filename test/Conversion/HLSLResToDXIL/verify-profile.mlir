// RUN: hlslres-opt --hlslres-to-dxil-pipeline --split-input-file --verify-diagnostics %s

module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.9">} {
  // expected-error @below {{shader model 6.9 is not supported for DXIL; 6.0 to 6.8 are}}
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    return
  }
}

// -----

module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.7", validator = "1.6">} {
  // expected-error @below {{shader model 6.7 needs validator version 1.7, not 1.6}}
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    return
  }
}

// -----

module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.1", flags = native_16bit>} {
  // expected-error @below {{-enable-16bit-types needs shader model 6.2, but the profile is 6.1}}
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    return
  }
}

// -----

module {
  // expected-error @below {{a thread group has at most 1024 threads}}
  hlslres.entry_point compute @main threads [64, 32, 1]
  func.func @main() {
    return
  }
}

// -----

module {
  // expected-error @below {{WaveSize needs shader model 6.6}}
  hlslres.entry_point compute @main threads [1, 1, 1] wave_size [32]
  func.func @main() {
    return
  }
}

// -----

module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.7">} {
  // expected-error @below {{a range of wave sizes needs shader model 6.8}}
  hlslres.entry_point compute @main threads [1, 1, 1] wave_size [16, 64, 0]
  func.func @main() {
    return
  }
}

// -----

module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.6">} {
  // expected-error @below {{wave sizes are powers of two}}
  hlslres.entry_point compute @main threads [1, 1, 1] wave_size [24]
  func.func @main() {
    return
  }
}

// -----

module {
  hlslres.resource @R0 : !hlslres.raw_buffer<writable> register <0> d3d12 <0, space 0>
  hlslres.resource @R1 : !hlslres.texture<Texture1D, f32> register <16> d3d12 <16, space 0>
  hlslres.resource @R2 : !hlslres.sampler register <32> d3d12 <32, space 0>
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.raw_buffer<writable>
    %r1 = hlslres.handle_from_binding @R1 : !hlslres.texture<Texture1D, f32>
    %r2 = hlslres.handle_from_binding @R2 : !hlslres.sampler
    %x = arith.constant 1.0 : f32
    // expected-error @below {{'sample' in a compute shader needs shader model 6.6, but the profile is 6.5}}
    %0 = hlslres.texture.sample %r1, %r2[%x : f32] : !hlslres.texture<Texture1D, f32>, !hlslres.sampler -> f32
    hlslres.buffer.store %0, %r0[0] : f32, !hlslres.raw_buffer<writable>
    return
  }
}

// -----

module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.6">} {
  hlslres.resource @R0 : !hlslres.raw_buffer<writable> register <0> d3d12 <0, space 0>
  hlslres.resource @R1 : !hlslres.texture<Texture1D, f32> register <16> d3d12 <16, space 0>
  hlslres.resource @R2 : !hlslres.sampler register <32> d3d12 <32, space 0>
  hlslres.entry_point compute @main threads [3, 2, 1]
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.raw_buffer<writable>
    %r1 = hlslres.handle_from_binding @R1 : !hlslres.texture<Texture1D, f32>
    %r2 = hlslres.handle_from_binding @R2 : !hlslres.sampler
    %x = arith.constant 1.0 : f32
    // expected-error @below {{'sample' needs whole quads}}
    %0 = hlslres.texture.sample %r1, %r2[%x : f32] : !hlslres.texture<Texture1D, f32>, !hlslres.sampler -> f32
    hlslres.buffer.store %0, %r0[0] : f32, !hlslres.raw_buffer<writable>
    return
  }
}

// -----

module {
  hlslres.resource @R0 : !hlslres.raw_buffer<writable> register <0> d3d12 <0, space 0>
  hlslres.resource @R1 : !hlslres.texture<Texture1D, f32> register <16> d3d12 <16, space 0>
  hlslres.resource @R2 : !hlslres.sampler register <32> d3d12 <32, space 0>
  hlslres.entry_point vertex @main
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.raw_buffer<writable>
    %r1 = hlslres.handle_from_binding @R1 : !hlslres.texture<Texture1D, f32>
    %r2 = hlslres.handle_from_binding @R2 : !hlslres.sampler
    %x = arith.constant 1.0 : f32
    // expected-error @below {{'sample' is not allowed in a vertex shader}}
    %0 = hlslres.texture.sample %r1, %r2[%x : f32] : !hlslres.texture<Texture1D, f32>, !hlslres.sampler -> f32
    hlslres.buffer.store %0, %r0[0] : f32, !hlslres.raw_buffer<writable>
    return
  }
}

// -----

module {
  hlslres.resource @R0 : !hlslres.raw_buffer<writable> register <0> d3d12 <0, space 0>
  hlslres.resource @R1 : !hlslres.texture<Texture1D, f32> register <16> d3d12 <16, space 0>
  hlslres.resource @R2 : !hlslres.sampler<comparison> register <32> d3d12 <32, space 0>
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.raw_buffer<writable>
    %r1 = hlslres.handle_from_binding @R1 : !hlslres.texture<Texture1D, f32>
    %r2 = hlslres.handle_from_binding @R2 : !hlslres.sampler<comparison>
    %x = arith.constant 1.0 : f32
    // expected-error @below {{'sample_cmp_level' needs shader model 6.7}}
    %0 = hlslres.texture.sample %r1, %r2[%x : f32] compare %x level %x : !hlslres.texture<Texture1D, f32>, !hlslres.sampler<comparison> -> f32
    hlslres.buffer.store %0, %r0[0] : f32, !hlslres.raw_buffer<writable>
    return
  }
}

// -----

module {
  hlslres.resource @R0 : !hlslres.raw_buffer<writable> register <0> d3d12 <0, space 0>
  hlslres.resource @R1 : !hlslres.texture<Texture1D, f32> register <16> d3d12 <16, space 0>
  hlslres.resource @R2 : !hlslres.sampler register <32> d3d12 <32, space 0>
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.raw_buffer<writable>
    %r1 = hlslres.handle_from_binding @R1 : !hlslres.texture<Texture1D, f32>
    %r2 = hlslres.handle_from_binding @R2 : !hlslres.sampler
    %i = hlslres.system_value group_index : i32
    %x = arith.constant 1.0 : f32
    // expected-error @below {{a variable texel offset needs shader model 6.7}}
    %0 = hlslres.texture.sample %r1, %r2[%x : f32] level %x offset(%i : i32) : !hlslres.texture<Texture1D, f32>, !hlslres.sampler -> f32
    hlslres.buffer.store %0, %r0[0] : f32, !hlslres.raw_buffer<writable>
    return
  }
}

// -----

module {
  hlslres.resource @R0 : !hlslres.raw_buffer<writable> register <0> d3d12 <0, space 0>
  hlslres.resource @R1 : !hlslres.texture<Texture1D, i32> register <16> d3d12 <16, space 0>
  hlslres.resource @R2 : !hlslres.sampler register <32> d3d12 <32, space 0>
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.raw_buffer<writable>
    %r1 = hlslres.handle_from_binding @R1 : !hlslres.texture<Texture1D, i32>
    %r2 = hlslres.handle_from_binding @R2 : !hlslres.sampler
    %x = arith.constant 1.0 : f32
    // expected-error @below {{sampling a texture of integers needs shader model 6.7}}
    %0 = hlslres.texture.sample %r1, %r2[%x : f32] level %x : !hlslres.texture<Texture1D, i32>, !hlslres.sampler -> i32
    hlslres.buffer.store %0, %r0[0] : i32, !hlslres.raw_buffer<writable>
    return
  }
}

// -----

module {
  hlslres.resource @R0 : !hlslres.raw_buffer<writable> register <0> d3d12 <0, space 0>
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.raw_buffer<writable>
    %i = hlslres.system_value group_index : i32
    %0 = arith.constant 1 : i64
    // expected-error @below {{a 64-bit atomic operation needs shader model 6.6}}
    %1 = hlslres.buffer.atomic add %r0[%i], %0 : !hlslres.raw_buffer<writable>, i64
    return
  }
}

// -----

module {
  hlslres.resource @R0 : !hlslres.raw_buffer<writable> register <0> d3d12 <0, space 0>
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.raw_buffer<writable>
    %i = hlslres.system_value group_index : i32
    // expected-error @below {{'f16' needs -enable-16bit-types}}
    %0 = arith.uitofp %i : i32 to f16
    hlslres.buffer.store %0, %r0[0] : f16, !hlslres.raw_buffer<writable>
    return
  }
}

// -----

module {
  hlslres.entry_point pixel @main
  func.func @main() {
    // expected-error @below {{a barrier for the thread group is not allowed in a pixel shader}}
    hlslres.barrier group_memory|group_sync
    return
  }
}

// -----

module {
  // expected-error @below {{the rasterizer-ordered view 'R1' is not allowed in a compute shader}}
  hlslres.resource @R1 : !hlslres.typed_buffer<i32, writable|rasterizer_ordered> register <16> d3d12 <16, space 0>
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %r1 = hlslres.handle_from_binding @R1 : !hlslres.typed_buffer<i32, writable|rasterizer_ordered>
    %i = hlslres.system_value group_index : i32
    hlslres.buffer.store %i, %r1[0] : i32, !hlslres.typed_buffer<i32, writable|rasterizer_ordered>
    return
  }
}

// -----

module {
  // expected-error @below {{an element of 'R1' has 2052 bytes; Direct3D allows 2048}}
  hlslres.resource @R1 : !hlslres.structured_buffer<!hlslres.array<513 x i32>, writable> register <16> d3d12 <16, space 0>
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %r1 = hlslres.handle_from_binding @R1 : !hlslres.structured_buffer<!hlslres.array<513 x i32>, writable>
    %i = hlslres.system_value group_index : i32
    hlslres.buffer.store %i, %r1[0, 0] : i32, !hlslres.structured_buffer<!hlslres.array<513 x i32>, writable>
    return
  }
}

// -----

module {
  // expected-error @below {{groupshared memory exceeds the 32768 bytes}}
  hlslres.global "private" groupshared @all : !hlslres.array<8193 x i32>
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %i = hlslres.system_value group_index : i32
    %all = hlslres.address_of @all : !hlslres.ref<!hlslres.array<8193 x i32>, groupshared>
    %0 = hlslres.atomic add %all[%i], %i : !hlslres.ref<!hlslres.array<8193 x i32>, groupshared>, i32
    return
  }
}
