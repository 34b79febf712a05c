// The constraints of texture accesses.
// RUN: hlslres-opt %s --split-input-file --verify-diagnostics

!T = !hlslres.texture<Texture2D, f32>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{coordinates of a Texture2D must have 2 component(s), but the type is 'i32'}}
  %0 = hlslres.texture.load %t[%i : i32] : !T -> f32
  return
}

// -----

!T = !hlslres.texture<Texture1D, f32>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{the texel must have the texture's element type 'f32', not 'i32'}}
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
  // expected-error @below {{takes a sample exactly for a multisampled texture, but has none for '!hlslres.texture<Texture2DMS, f32>'}}
  %0 = hlslres.texture.load %t[%at : vector<2xi32>] : !T -> f32
  return
}

// -----

!T = !hlslres.texture<Texture1D, f32, writable>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{a writable or multisampled texture has no mips, and this is '!hlslres.texture<Texture1D, f32, writable>'}}
  %0 = hlslres.texture.load %t[%i : i32] mip %i : !T -> f32
  return
}

// -----

!T = !hlslres.texture<Texture1D, f32>
// expected-note @below {{the handle is made here}}
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{needs a 'writable' resource, not '!hlslres.texture<Texture1D, f32>'}}
  hlslres.texture.store %x, %t[%i : i32] : f32, !T
  return
}

// -----

!T = !hlslres.texture<Texture1D, f32, writable>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{cannot sample a writable or multisampled texture, and this is '!hlslres.texture<Texture1D, f32, writable>'}}
  %0 = hlslres.texture.sample %t, %s[%x : f32] : !T, !hlslres.sampler -> f32
  return
}

// -----

!T = !hlslres.texture<Texture1D, f32>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{takes at most one of 'bias', 'level' and 'gradients', not 2}}
  %0 = hlslres.texture.sample %t, %s[%x : f32] bias %x level %x : !T, !hlslres.sampler -> f32
  return
}

// -----

!T = !hlslres.texture<Texture1D, f32>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{takes no 'clamp' with 'level'}}
  %0 = hlslres.texture.sample %t, %s[%x : f32] level %x clamp %x : !T, !hlslres.sampler -> f32
  return
}

// -----

!T = !hlslres.texture<Texture1D, vector<2xf32>>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{a comparison returns f32, not 'vector<2xf32>'}}
  %0 = hlslres.texture.sample %t, %s[%x : f32] compare %x : !T, !hlslres.sampler -> vector<2xf32>
  return
}

// -----

!T = !hlslres.texture<Texture1D, f32>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{needs a two-dimensional texture or a cube, not '!hlslres.texture<Texture1D, f32>'}}
  %0 = hlslres.texture.gather %t, %s[%x : f32] component 0 : !T, !hlslres.sampler -> vector<4xf32>
  return
}

// -----

!T = !hlslres.texture<Texture2D, f32>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{must return 'vector<4xf32>', not 'f32'}}
  %0 = hlslres.texture.gather %t, %s[%uv : vector<2xf32>] component 0 : !T, !hlslres.sampler -> f32
  return
}

// -----

!T = !hlslres.texture<Texture1DArray, f32>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{coordinates of a Texture1DArray must have 1 component(s), but the type is 'vector<2xf32>'}}
  %0 = hlslres.texture.calculate_lod %t, %s[%uv : vector<2xf32>] : !T, !hlslres.sampler
  return
}

// -----

!T = !hlslres.texture<TextureCube, f32>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{the size of a TextureCube must have 2 component(s), but the type is 'vector<3xi32>'}}
  %0 = hlslres.texture.size %t : !T -> vector<3xi32>
  return
}

// -----

!T = !hlslres.texture<Texture2D, f32>
func.func @f(%t: !T, %s: !hlslres.sampler, %i: i32, %x: f32, %uv: vector<2xf32>, %at: vector<2xi32>) {
  // expected-error @below {{needs a multisampled texture, not '!hlslres.texture<Texture2D, f32>'}}
  %0 = hlslres.texture.sample_count %t : !T
  return
}
