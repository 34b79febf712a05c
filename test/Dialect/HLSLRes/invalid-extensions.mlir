// RUN: hlslres-opt %s --split-input-file --verify-diagnostics

// expected-note @below {{declared here}}
hlslres.stage_variable @v "V" 0 : f32
func.func @f(%x: f32, %i: i32) {
  // expected-error @below {{needs a variable with the rate 'vertex' or 'primitive'}}
  hlslres.output.store_at %x, @v at %i : f32
  return
}

// -----

// expected-note @below {{declared here}}
hlslres.stage_variable @v "V" 0 : vector<2xf32> rate vertex
func.func @f(%x: f32, %i: i32) {
  // expected-error @below {{has no lane 2 of 'f32'}}
  hlslres.output.store_at %x, @v lane 2 at %i : f32
  return
}

// -----

// expected-note @below {{declared here}}
hlslres.stage_variable @v "V" 0 : f32 rate vertex
func.func @f() {
  // expected-error @below {{names no vertex}}
  %0 = hlslres.input.load @v : f32
  return
}

// -----

func.func @f(%x: f32, %i: i32) {
  // expected-error @below {{'offset' takes 2 numbers, not 1}}
  %0 = hlslres.evaluate offset(%i : i32) %x : f32
  return
}

// -----

func.func @f(%x: f32, %mask: vector<4xi32>) {
  // expected-error @below {{takes 'sum', 'product', 'and', 'or' or 'xor'}}
  %0 = hlslres.wave.multi_prefix fmin %x, %mask : f32
  return
}

// -----

func.func @f(%x: f32, %mask: vector<4xi32>) {
  // expected-error @below {{'and' takes integers, not 'f32'}}
  %0 = hlslres.wave.multi_prefix and %x, %mask : f32
  return
}

// -----

func.func @f(%x: f32, %b: !hlslres.structured_buffer<f32, writable>) {
  // expected-error @below {{can only exchange a float}}
  %0 = hlslres.buffer.atomic add %b[0], %x : !hlslres.structured_buffer<f32, writable>, f32
  return
}

// -----

func.func @f(%f: !hlslres.feedback_texture<Texture2DArray, min_mip>) {
  // expected-error @below {{must return 3 components}}
  %0 = hlslres.feedback.size %f : !hlslres.feedback_texture<Texture2DArray, min_mip> -> vector<2xi32>
  return
}

// -----

// expected-error @below {{a feedback texture is a Texture2D or a Texture2DArray}}
func.func private @f(!hlslres.feedback_texture<Texture3D, min_mip>)

// -----

func.func @f(%s: !hlslres.subpass_input<Texture2DMS, f32>) {
  // expected-error @below {{takes a sample exactly if the input is multisampled}}
  %0 = hlslres.subpass.load %s : !hlslres.subpass_input<Texture2DMS, f32> -> f32
  return
}

// -----

// expected-error @below {{has an 'attachment' only for a subpass input}}
hlslres.resource @Bytes : !hlslres.raw_buffer attachment 1

// -----

func.func @f(%a: i64) {
  // expected-error @below {{must return an 'addressed' buffer}}
  %0 = hlslres.handle_from_address %a alignment 4 : i64 -> !hlslres.structured_buffer<f32>
  return
}

// -----

func.func @f(%a: i64) {
  // expected-error @below {{needs an alignment that is a power of 2, not 12}}
  %0 = hlslres.handle_from_address %a alignment 12 : i64 -> !hlslres.structured_buffer<f32, addressed>
  return
}

// -----

func.func @f(%i: i32) {
  // expected-error @below {{its layout places 2 values, but it has 1}}
  %0 = hlslres.spirv.instruction 128 [unit, unit] (%i) : (i32) -> i32
  return
}
