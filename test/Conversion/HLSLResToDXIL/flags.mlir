// RUN: hlslres-opt --hlslres-to-dxil-pipeline --split-input-file --verify-diagnostics %s | FileCheck %s

// From model 6.7 a UAV sets ResMayNotAlias.
// CHECK: dxil.entry_point {{.*}} flags RawAndStructuredBuffers|ResMayNotAlias{{$}}
module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.7">} {
  hlslres.resource @R0 : !hlslres.raw_buffer<writable> register <0> d3d12 <0, space 0>
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.raw_buffer<writable>
    %i = hlslres.system_value group_index : i32
    hlslres.buffer.store %i, %r0[0] : i32, !hlslres.raw_buffer<writable>
    return
  }
}

// -----

// Not before.
// CHECK: dxil.entry_point {{.*}} flags RawAndStructuredBuffers{{$}}
module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.6">} {
  hlslres.resource @R0 : !hlslres.raw_buffer<writable> register <0> d3d12 <0, space 0>
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.raw_buffer<writable>
    %i = hlslres.system_value group_index : i32
    hlslres.buffer.store %i, %r0[0] : i32, !hlslres.raw_buffer<writable>
    return
  }
}

// -----

// Nor with the option.
// CHECK: dxil.entry_point {{.*}} flags RawAndStructuredBuffers{{$}}
module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.8", flags = res_may_alias>} {
  hlslres.resource @R0 : !hlslres.raw_buffer<writable> register <0> d3d12 <0, space 0>
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.raw_buffer<writable>
    %i = hlslres.system_value group_index : i32
    hlslres.buffer.store %i, %r0[0] : i32, !hlslres.raw_buffer<writable>
    return
  }
}

// -----

// The option and no other flag.
module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.7", flags = res_may_alias>} {
  hlslres.resource @R0 : !hlslres.typed_buffer<i32, writable> register <0> d3d12 <0, space 0>
  // expected-error @below {{-res-may-alias}}
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.typed_buffer<i32, writable>
    %i = hlslres.system_value group_index : i32
    hlslres.buffer.store %i, %r0[0] : i32, !hlslres.typed_buffer<i32, writable>
    return
  }
}

// -----

// Nor without a UAV.
// CHECK: dxil.entry_point {{.*}} flags none{{$}}
module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.7">} {
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    return
  }
}

// -----

// Options are flags, used or not.
// CHECK: dxil.entry_point {{.*}} flags DisableOptimizations|AllResourcesBound|UseNativeLowPrecision{{$}}
module attributes {hlslres.profile = #hlslres.profile<flags = native_16bit|all_resources_bound|disable_optimizations>} {
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    return
  }
}

// -----

// Dead code sets nothing.
// CHECK: dxil.entry_point {{.*}} flags none{{$}}
module {
  hlslres.resource @R0 : !hlslres.typed_buffer<i32, writable> register <0> d3d12 <0, space 0>
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.typed_buffer<i32, writable>
    %i = hlslres.system_value group_index : i32
    %0 = arith.extui %i : i32 to i64
    %1 = hlslres.wave.reduce sum %0 : i64
    hlslres.buffer.store %i, %r0[0] : i32, !hlslres.typed_buffer<i32, writable>
    return
  }
}

// -----

// A constant counts where it is used.
// CHECK: dxil.entry_point {{.*}} flags RawAndStructuredBuffers|LowPrecisionPresent|Int64Ops|UseNativeLowPrecision{{$}}
module attributes {hlslres.profile = #hlslres.profile<flags = native_16bit>} {
  hlslres.resource @R0 : !hlslres.raw_buffer<writable> register <0> d3d12 <0, space 0>
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.raw_buffer<writable>
    %0 = arith.constant 1 : i64
    hlslres.buffer.store %0, %r0[0] : i64, !hlslres.raw_buffer<writable>
    %1 = arith.constant 1.0 : f16
    hlslres.buffer.store %1, %r0[0] : f16, !hlslres.raw_buffer<writable>
    return
  }
}

// -----

// Converting an integer to a double is an extension.
// CHECK: dxil.entry_point {{.*}} flags Doubles|RawAndStructuredBuffers|DoubleExtensions{{$}}
module {
  hlslres.resource @R0 : !hlslres.raw_buffer<writable> register <0> d3d12 <0, space 0>
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.raw_buffer<writable>
    %i = hlslres.system_value group_index : i32
    %0 = arith.uitofp %i : i32 to f64
    hlslres.buffer.store %0, %r0[0] : f64, !hlslres.raw_buffer<writable>
    return
  }
}

// -----

// Nine UAV registers.
// CHECK: dxil.entry_point {{.*}} flags Max64UAVs{{$}}
module {
  hlslres.resource @R0 : !hlslres.typed_buffer<i32, writable> register <0> d3d12 <0, space 0>
  hlslres.resource @R1 : !hlslres.typed_buffer<i32, writable> range 8 register <16> d3d12 <16, space 0>
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.typed_buffer<i32, writable>
    %i = hlslres.system_value group_index : i32
    hlslres.buffer.store %i, %r0[0] : i32, !hlslres.typed_buffer<i32, writable>
    %h = hlslres.handle_from_binding @R1[%i] range 8 non_uniform : !hlslres.typed_buffer<i32, writable>
    hlslres.buffer.store %i, %h[0] : i32, !hlslres.typed_buffer<i32, writable>
    return
  }
}

// -----

// An old validator counts an array once.
// CHECK: dxil.entry_point {{.*}} flags none{{$}}
module attributes {hlslres.profile = #hlslres.profile<validator = "1.5">} {
  hlslres.resource @R0 : !hlslres.typed_buffer<i32, writable> register <0> d3d12 <0, space 0>
  hlslres.resource @R1 : !hlslres.typed_buffer<i32, writable> range 8 register <16> d3d12 <16, space 0>
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.typed_buffer<i32, writable>
    %i = hlslres.system_value group_index : i32
    hlslres.buffer.store %i, %r0[0] : i32, !hlslres.typed_buffer<i32, writable>
    %h = hlslres.handle_from_binding @R1[%i] range 8 non_uniform : !hlslres.typed_buffer<i32, writable>
    hlslres.buffer.store %i, %h[0] : i32, !hlslres.typed_buffer<i32, writable>
    return
  }
}

// -----

// CHECK: dxil.entry_point {{.*}} flags UAVsAtEveryStage{{$}}
module {
  hlslres.resource @R0 : !hlslres.typed_buffer<i32, writable> register <0> d3d12 <0, space 0>
  hlslres.entry_point vertex @main
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.typed_buffer<i32, writable>
    %i = arith.constant 1 : i32
    hlslres.buffer.store %i, %r0[0] : i32, !hlslres.typed_buffer<i32, writable>
    return
  }
}

// -----

// CHECK: dxil.entry_point {{.*}} flags ROVs{{$}}
module {
  hlslres.resource @R0 : !hlslres.typed_buffer<i32, writable|rasterizer_ordered> register <0> d3d12 <0, space 0>
  hlslres.entry_point pixel @main
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.typed_buffer<i32, writable|rasterizer_ordered>
    %i = arith.constant 1 : i32
    hlslres.buffer.store %i, %r0[0] : i32, !hlslres.typed_buffer<i32, writable|rasterizer_ordered>
    return
  }
}

// -----

// CHECK: dxil.entry_point {{.*}} flags Int64Ops|AtomicInt64OnTypedResource|AtomicInt64OnGroupShared{{$}}
module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.6">} {
  hlslres.resource @R0 : !hlslres.typed_buffer<i64, writable> register <0> d3d12 <0, space 0>
  hlslres.global "private" groupshared @sum : i64
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.typed_buffer<i64, writable>
    %i = hlslres.system_value group_index : i32
    %0 = arith.extui %i : i32 to i64
    %sum = hlslres.address_of @sum : !hlslres.ref<i64, groupshared>
    %1 = hlslres.atomic add %sum[], %0 : !hlslres.ref<i64, groupshared>, i64
    %2 = hlslres.buffer.atomic add %r0[0], %1 : !hlslres.typed_buffer<i64, writable>, i64
    return
  }
}

// -----

// A clamp of the level of detail, from validator 1.8.
// CHECK: dxil.entry_point {{.*}} flags RawAndStructuredBuffers|TiledResources{{$}}
module {
  hlslres.resource @R0 : !hlslres.raw_buffer<writable> register <0> d3d12 <0, space 0>
  hlslres.resource @R1 : !hlslres.texture<Texture1D, f32> register <16> d3d12 <16, space 0>
  hlslres.resource @R2 : !hlslres.sampler register <32> d3d12 <32, space 0>
  hlslres.entry_point pixel @main
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.raw_buffer<writable>
    %r1 = hlslres.handle_from_binding @R1 : !hlslres.texture<Texture1D, f32>
    %r2 = hlslres.handle_from_binding @R2 : !hlslres.sampler
    %x = arith.constant 1.0 : f32
    %0 = hlslres.texture.sample %r1, %r2[%x : f32] clamp %x : !hlslres.texture<Texture1D, f32>, !hlslres.sampler -> f32
    hlslres.buffer.store %0, %r0[0] : f32, !hlslres.raw_buffer<writable>
    return
  }
}

// -----

// CHECK: dxil.entry_point {{.*}} flags RawAndStructuredBuffers{{$}}
module attributes {hlslres.profile = #hlslres.profile<validator = "1.7">} {
  hlslres.resource @R0 : !hlslres.raw_buffer<writable> register <0> d3d12 <0, space 0>
  hlslres.resource @R1 : !hlslres.texture<Texture1D, f32> register <16> d3d12 <16, space 0>
  hlslres.resource @R2 : !hlslres.sampler register <32> d3d12 <32, space 0>
  hlslres.entry_point pixel @main
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.raw_buffer<writable>
    %r1 = hlslres.handle_from_binding @R1 : !hlslres.texture<Texture1D, f32>
    %r2 = hlslres.handle_from_binding @R2 : !hlslres.sampler
    %x = arith.constant 1.0 : f32
    %0 = hlslres.texture.sample %r1, %r2[%x : f32] clamp %x : !hlslres.texture<Texture1D, f32>, !hlslres.sampler -> f32
    hlslres.buffer.store %0, %r0[0] : f32, !hlslres.raw_buffer<writable>
    return
  }
}

// -----

// A variable offset.
// CHECK: dxil.entry_point {{.*}} flags RawAndStructuredBuffers|ResMayNotAlias|AdvancedTextureOps{{$}}
module attributes {hlslres.profile = #hlslres.profile<shader_model = "6.7">} {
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
    %0 = hlslres.texture.sample %r1, %r2[%x : f32] offset(%i : i32) : !hlslres.texture<Texture1D, f32>, !hlslres.sampler -> f32
    hlslres.buffer.store %0, %r0[0] : f32, !hlslres.raw_buffer<writable>
    return
  }
}
