// The constraints of declarations and handles.
// RUN: hlslres-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{an assigned binding needs a number and a space, not #hlslres.binding<1>}}
hlslres.resource @R : !hlslres.raw_buffer d3d12 <1>

// -----

// expected-error @below {{the 2 registers of 'R' from 4294967295 pass the last register, 4294967295}}
hlslres.resource @R : !hlslres.raw_buffer range 2 register <4294967295>

// -----

// expected-error @below {{needs a type with 'counter', not '!hlslres.raw_buffer'}}
hlslres.resource @R : !hlslres.raw_buffer role append

// -----

// expected-error @below {{a heap is unbounded, but this has the range 8}}
hlslres.resource @R : !hlslres.raw_buffer range 8 role heap

// -----

// expected-error @below {{push constants have no Vulkan binding, but these have #hlslres.binding<1>}}
hlslres.resource @R : !hlslres.constant_buffer<!hlslres.struct<"S" {a: i32}>, push_constant> vk_binding <1>

// -----

func.func @f() {
  // expected-error @below {{needs an index exactly if the range is not 1, but the range is 4 and it has none}}
  %0 = hlslres.handle_from_implicit_binding @R range 4 : !hlslres.raw_buffer
  return
}

// -----

func.func @f() {
  // expected-error @below {{@f is not a resource, but a 'func.func'}}
  %0 = hlslres.handle_from_implicit_binding @f : !hlslres.raw_buffer
  return
}

// -----

// expected-note @below {{declared here}}
hlslres.resource @R : !hlslres.raw_buffer range 4
func.func @f(%i: i32) {
  // expected-error @below {{@R has the type '!hlslres.raw_buffer', not '!hlslres.sampler'}}
  %0 = hlslres.handle_from_implicit_binding @R[%i] range 4 : !hlslres.sampler
  return
}

// -----

// expected-note @below {{declared here}}
hlslres.resource @R : !hlslres.raw_buffer range 4
func.func @f(%i: i32) {
  // expected-error @below {{@R has the range 4, not 5}}
  %0 = hlslres.handle_from_implicit_binding @R[%i] range 5 : !hlslres.raw_buffer
  return
}

// -----

// expected-note @below {{declared here}}
hlslres.resource @R : !hlslres.raw_buffer unused
func.func @f(%i: i32) {
  // expected-error @below {{@R is marked 'unused'}}
  %0 = hlslres.handle_from_implicit_binding @R : !hlslres.raw_buffer
  return
}

// -----

// expected-note @below {{declared here}}
hlslres.resource @R : !hlslres.raw_buffer range 4
func.func @f(%i: i32) {
  // expected-error @below {{@R has no binding}}
  %0 = hlslres.handle_from_binding @R[%i] range 4 : !hlslres.raw_buffer
  return
}

// -----

// expected-error @+1 {{a heap has no register, but this has #hlslres.binding<1>}}
hlslres.resource @R : !hlslres.sampler range unbounded role heap register <1>

// -----

// expected-error @+1 {{push constants are no array, but these have the range unbounded}}
hlslres.resource @R : !hlslres.constant_buffer<!hlslres.struct<"S" {a: i32}>, push_constant> range unbounded

// -----

// expected-error @+1 {{only a sampler can be combined, not '!hlslres.raw_buffer'}}
hlslres.resource @S : !hlslres.raw_buffer role combined

// -----

// expected-error @+1 {{a combined sampler follows a texture of its range, but this follows no resource}}
hlslres.resource @S : !hlslres.sampler role combined

// -----

hlslres.resource @T : !hlslres.raw_buffer
// expected-error @+1 {{a combined sampler follows a texture of its range, not '!hlslres.raw_buffer'}}
hlslres.resource @S : !hlslres.sampler role combined

// -----

hlslres.resource @T : !hlslres.texture<Texture2D, f32> range 4
// expected-error @+1 {{a combined sampler follows a texture of its range, 2, not of 4}}
hlslres.resource @S : !hlslres.sampler range 2 role combined

// -----

// expected-error @+1 {{a resource without an element cannot be 'signed'}}
hlslres.resource @S : !hlslres.sampler as signed
