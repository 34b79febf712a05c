// RUN: hlslres-opt --convert-hlslres-to-dxil --dxil-mark-signature-usage --split-input-file --verify-diagnostics %s

module {
  // expected-error @below {{DXIL has a raygeneration shader only in a library}}
  hlslres.entry_point raygeneration @main
  func.func @main() {
    return
  }
}

// -----

module {
  hlslres.resource @R0 : !hlslres.structured_buffer<f32, writable|counter> register <0> d3d12 <0, space 0>
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %r0 = hlslres.handle_from_binding @R0 : !hlslres.structured_buffer<f32, writable|counter>
    // expected-error @below {{DXIL cannot both increment and decrement the counter of 'R0'}}
    %0 = hlslres.buffer.update_counter increment %r0 : !hlslres.structured_buffer<f32, writable|counter>
    // expected-note @below {{it is decremented here}}
    %1 = hlslres.buffer.update_counter decrement %r0 : !hlslres.structured_buffer<f32, writable|counter>
    return
  }
}

// -----

module {
  // expected-error @below {{resource 'Loose': no Direct3D register has been assigned}}
  hlslres.resource @Loose : !hlslres.raw_buffer
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    return
  }
}

// -----

module {
  hlslres.resource @R0 : !hlslres.typed_buffer<i32, writable> range 4 register <0> d3d12 <0, space 0>
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %four = arith.constant 4 : i32
    // expected-error @below {{index 4 is out of range for resource 'R0'}}
    %0 = hlslres.handle_from_binding @R0[%four] range 4 : !hlslres.typed_buffer<i32, writable>
    return
  }
}

// -----

module {
  hlslres.resource @Heap : !hlslres.typed_buffer<i32, writable> range unbounded role heap
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %i = hlslres.system_value group_index : i32
    // expected-error @below {{a descriptor heap needs shader model 6.6}}
    %0 = hlslres.handle_from_binding @Heap[%i] range unbounded : !hlslres.typed_buffer<i32, writable>
    return
  }
}

// -----

module {
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %i = hlslres.system_value group_index : i32
    %0 = arith.uitofp %i : i32 to f64
    // expected-error @below {{DXIL has no operation for 'math.sin' on 'f64'}}
    %1 = math.sin %0 : f64
    return
  }
}

// -----

module {
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %i = hlslres.system_value group_index : i32
    %0 = arith.uitofp %i : i32 to f64
    // expected-error @below {{DXIL has no operation for 'arith.truncf' on 'f64' to 'f32' with a rounding mode}}
    %1 = arith.truncf %0 upward : f64 to f32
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
    // expected-error @below {{a comparison needs a SamplerComparisonState}}
    %0 = hlslres.texture.sample %r1, %r2[%x : f32] compare %x : !hlslres.texture<Texture1D, f32>, !hlslres.sampler -> f32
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
    %far = arith.constant 8 : i32
    %x = arith.constant 1.0 : f32
    // expected-error @below {{the offset of a sample must lie between -8 and 7}}
    %0 = hlslres.texture.sample %r1, %r2[%x : f32] offset(%far : i32) : !hlslres.texture<Texture1D, f32>, !hlslres.sampler -> f32
    hlslres.buffer.store %0, %r0[0] : f32, !hlslres.raw_buffer<writable>
    return
  }
}

// -----

module {
  hlslres.entry_point compute @main threads [8, 1, 1]
  func.func @main() {
    %four = arith.constant 4 : i32
    %0 = hlslres.variable : !hlslres.ref<!hlslres.array<4 x f32>>
    // expected-warning @below {{index 4 is out of range for 4 elements}}
    %1 = hlslres.load %0[%four] : !hlslres.ref<!hlslres.array<4 x f32>> -> f32
    return
  }
}

// -----

module {
  // expected-error @below {{pixel output COLOR0 does not exist in Direct3D}}
  hlslres.stage_variable @a "COLOR" 0 : f32
  hlslres.entry_point pixel @main outputs [@a]
  func.func @main() {
    return
  }
}

// -----

module {
  // expected-error @below {{vertex output SV_Position0 cannot have type 'vector<3xf32>' in DXIL}}
  hlslres.stage_variable @a "SV_Position" 0 : vector<3xf32>
  hlslres.entry_point vertex @main outputs [@a]
  func.func @main() {
    return
  }
}

// -----

module {
  // expected-error @below {{vertex input FAR0 cannot have type 'f64' in DXIL}}
  hlslres.stage_variable @a "FAR" 0 : f64
  hlslres.entry_point vertex @main inputs [@a]
  func.func @main() {
    return
  }
}

// -----

module {
  // expected-error @below {{pixel output SV_Target8 has too high an index}}
  hlslres.stage_variable @a "SV_Target" 8 : f32
  hlslres.entry_point pixel @main outputs [@a]
  func.func @main() {
    return
  }
}

// -----

module {
  // expected-note @below {{it is first used here}}
  hlslres.stage_variable @a "UV" 0 : !hlslres.array<2 x f32>
  // expected-error @below {{pixel input uv1 repeats a semantic}}
  hlslres.stage_variable @b "uv" 1 : f32
  hlslres.entry_point pixel @main inputs [@a, @b]
  func.func @main() {
    return
  }
}

// -----

module {
  hlslres.stage_variable @a "ALL" 0 : !hlslres.array<32 x vector<3xf32>>
  // expected-error @below {{pixel input MORE0 does not fit the signature's registers}}
  hlslres.stage_variable @b "MORE" 0 : vector<2xf32>
  hlslres.entry_point pixel @main inputs [@a, @b]
  func.func @main() {
    return
  }
}

// -----

module {
  hlslres.stage_variable @a "SV_Position" 0 : vector<4xf32>
  // expected-error @below {{DXIL needs every component of SV_Position written}}
  hlslres.entry_point vertex @main outputs [@a]
  func.func @main() {
    return
  }
}

// -----

hlslres.stage_variable @i "INDEX" 0 : i32
hlslres.stage_variable @a "SV_Target" 0 : !hlslres.array<2 x i32>
hlslres.entry_point pixel @main inputs [@i] outputs [@a]
func.func @main() {
  %i = hlslres.input.load @i : i32
  // expected-error @below {{DXIL cannot choose a render target by a variable}}
  hlslres.output.store %i, @a[%i] : i32
  return
}
