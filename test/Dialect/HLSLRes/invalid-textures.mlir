// The constraints of texture accesses.
// RUN: hlslres-opt %s --split-input-file --verify-diagnostics

!T = !hlslres.texture<Texture2D, f32>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{coordinates of a Texture2D must have 2 component(s)}}
  %0 = hlslres.texture.load %t[%i : i32] : !T -> f32
  return
}

// -----

!T = !hlslres.texture<Texture1D, f32>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{the texture's element type}}
  %0 = hlslres.texture.load %t[%i : i32] : !T -> i32
  return
}

// -----

!T = !hlslres.texture<TextureCube, f32>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{a cube has no texel coordinates}}
  %0 = hlslres.texture.load %t[%i : i32] : !T -> f32
  return
}

// -----

!T = !hlslres.texture<Texture2DMS, f32>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{takes a sample exactly}}
  %0 = hlslres.texture.load %t[%at : vector<2xi32>] : !T -> f32
  return
}

// -----

!T = !hlslres.texture<Texture1D, f32, writable>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{has no mips}}
  %0 = hlslres.texture.load %t[%i : i32] mip %i : !T -> f32
  return
}

// -----

!T = !hlslres.texture<Texture1D, f32>
// expected-note @below {{the handle is}}
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{needs a 'writable' resource}}
  hlslres.texture.store %x, %t[%i : i32] : f32, !T
  return
}

// -----

!T = !hlslres.texture<Texture1D, f32, writable>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{cannot sample a writable}}
  %0 = hlslres.texture.sample %t, %s[%x : f32] : !T, !hlslres.sampler -> f32
  return
}

// -----

!T = !hlslres.texture<Texture1D, f32>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{at most one of}}
  %0 = hlslres.texture.sample %t, %s[%x : f32] bias %x level %x : !T, !hlslres.sampler -> f32
  return
}

// -----

!T = !hlslres.texture<Texture1D, f32>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{no 'clamp' with 'level'}}
  %0 = hlslres.texture.sample %t, %s[%x : f32] level %x clamp %x : !T, !hlslres.sampler -> f32
  return
}

// -----

!T = !hlslres.texture<Texture1D, vector<2xf32>>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{a comparison returns f32}}
  %0 = hlslres.texture.sample %t, %s[%x : f32] compare %x : !T, !hlslres.sampler -> vector<2xf32>
  return
}

// -----

!T = !hlslres.texture<Texture1D, f32>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{two-dimensional texture or a cube}}
  %0 = hlslres.texture.gather %t, %s[%x : f32] component 0 : !T, !hlslres.sampler -> vector<4xf32>
  return
}

// -----

!T = !hlslres.texture<Texture2D, f32>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{returns four components}}
  %0 = hlslres.texture.gather %t, %s[%uv : vector<2xf32>] component 0 : !T, !hlslres.sampler -> f32
  return
}

// -----

!T = !hlslres.texture<Texture1DArray, f32>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{must have 1 component(s)}}
  %0 = hlslres.texture.calculate_lod %t, %s[%uv : vector<2xf32>] : !T, !hlslres.sampler
  return
}

// -----

!T = !hlslres.texture<TextureCube, f32>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{the size of a TextureCube must have 2}}
  %0 = hlslres.texture.size %t : !T -> vector<3xi32>
  return
}

// -----

!T = !hlslres.texture<Texture2D, f32>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{needs a multisampled texture}}
  %0 = hlslres.texture.sample_count %t : !T
  return
}
