// RUN: hlslres-opt %s --split-input-file --verify-diagnostics --convert-hlslres-to-spirv=flatten-resource-arrays

// expected-error @below {{cannot write a library as SPIR-V}}
module {
  func.func @f() { return }
}

// -----

// expected-error @below {{its state does not describe the primitives of a geometry shader}}
hlslres.entry_point geometry @main
func.func @main() { return }

// -----

hlslres.entry_point compute @main threads [1, 1, 1]
// expected-error @below {{second entry point}}
hlslres.entry_point pixel @main
func.func @main() { return }

// -----

// expected-warning @below {{SPIR-V cannot hold a wave size}}
hlslres.entry_point compute @main threads [1, 1, 1] wave_size [32]
func.func @main() { return }

// -----

hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  %true = arith.constant true
  // expected-error @below {{a compute shader cannot use 'discard'}}
  hlslres.discard %true
  return
}

// -----

hlslres.entry_point vertex @main
func.func @main() {
  %x = arith.constant 1.0 : f32
  // expected-error @below {{a vertex shader cannot use a derivative}}
  %0 = hlslres.derivative x %x : f32
  return
}

// -----

hlslres.entry_point pixel @main
func.func @main() {
  // expected-error @below {{a pixel shader cannot use a barrier for a thread group}}
  hlslres.barrier group_memory|group_sync
  return
}

// -----

// expected-error @below {{derivatives need numthreads of (4n, 1, 1) or (2n, 2m, k)}}
hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  %x = arith.constant 1.0 : f32
  %0 = hlslres.derivative x %x : f32
  return
}

// -----

// expected-error @below {{semantic 'SV_Depth' cannot be an output of a vertex shader}}
hlslres.stage_variable @z "SV_Depth" 0 : f32
hlslres.entry_point vertex @main outputs [@z]
func.func @main() { return }

// -----

// expected-error @below {{semantic 'SV_Depth' cannot have type}}
hlslres.stage_variable @z "SV_Depth" 0 : i32
hlslres.entry_point pixel @main outputs [@z]
func.func @main() { return }

// -----

// expected-note @below {{also taken here}}
hlslres.stage_variable @a "A" 0 : vector<4xf64>
// expected-error @below {{location 1 is taken twice}}
hlslres.stage_variable @b "B" 0 : f32 location 1
hlslres.entry_point vertex @main inputs [@a, @b]
func.func @main() { return }

// -----

// expected-error @below {{'Data' has no Vulkan binding}}
hlslres.resource @Data : !hlslres.raw_buffer
hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() { return }

// -----

!Push = !hlslres.constant_buffer<!hlslres.struct<"P" {a: f32}>, push_constant>
hlslres.resource @A : !Push
// expected-error @below {{only one block of push constants}}
hlslres.resource @B : !Push
hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() { return }

// -----

// expected-error @below {{in 'Packed': member 'b' at byte 4 overlaps 'a'}}
hlslres.resource @Packed : !hlslres.constant_buffer<
    !hlslres.struct<"P" {a: vector<2xf32> at 0, b: f32 at 4}>> vulkan <0, space 0>
hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() { return }

// -----

hlslres.resource @Data : !hlslres.raw_buffer range 4 vulkan <0, space 0>
hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  %i = hlslres.system_value group_index : i32
  // expected-error @below {{a flattened array needs a constant index in its range}}
  %0 = hlslres.handle_from_binding @Data[%i] range 4 : !hlslres.raw_buffer
  return
}

// -----

!Data = !hlslres.raw_buffer<writable>
hlslres.resource @Data : !Data vulkan <0, space 0>
hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  %data = hlslres.handle_from_binding @Data : !Data
  %one = arith.constant 1 : i64
  // expected-error @below {{use a structured buffer for 64-bit atomics}}
  %0 = hlslres.buffer.atomic add %data[0], %one : !Data, i64
  return
}

// -----

!Data = !hlslres.structured_buffer<i32, writable|counter>
hlslres.resource @Data : !Data vulkan <0, space 0>
hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  %data = hlslres.handle_from_binding @Data : !Data
  // expected-error @below {{the counter has no Vulkan binding}}
  %0 = hlslres.buffer.update_counter increment %data : !Data
  return
}

// -----

hlslres.resource @Data : !hlslres.raw_buffer vulkan <0, space 0>
hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  %data = hlslres.handle_from_binding @Data : !hlslres.raw_buffer
  %c = hlslres.wave.is_first_lane
  // expected-error @below {{a choice between handles or references must be resolved}}
  %0 = arith.select %c, %data, %data : !hlslres.raw_buffer
  return
}

// -----

hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  %x = arith.constant 1.0 : f64
  // expected-error @below {{cannot compile 'math.sin' to SPIR-V: GLSL.std.450 has this function only for 16 and 32 bits}}
  %0 = math.sin %x : f64
  return
}

// -----

hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  // expected-error @below {{SPIR-V cannot express 'bf16'}}
  %x = arith.constant 1.0 : bf16
  return
}

// -----

hlslres.entry_point compute @main threads [1, 1, 1]
func.func private @helper() { return }
func.func @main() {
  // expected-error @below {{cannot compile 'func.call' to SPIR-V}}
  call @helper() : () -> ()
  return
}
