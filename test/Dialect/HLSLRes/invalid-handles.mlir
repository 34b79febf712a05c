// The constraints of declarations and handles.
// RUN: hlslres-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{needs a number and a space}}
hlslres.resource @R : !hlslres.raw_buffer d3d12 <1>

// -----

// expected-error @below {{the 2 registers of 'R' from 4294967295 pass the last register}}
hlslres.resource @R : !hlslres.raw_buffer range 2 register <4294967295>

// -----

// expected-error @below {{needs a type with 'counter'}}
hlslres.resource @R : !hlslres.raw_buffer role append

// -----

// expected-error @below {{a heap is unbounded}}
hlslres.resource @R : !hlslres.raw_buffer range 8 role heap

// -----

// expected-error @below {{push constants are no array}}
hlslres.resource @R : !hlslres.constant_buffer<!hlslres.struct<"S" {a: i32}>, push_constant> vk_binding <1>

// -----

func.func @f() {
  // expected-error @below {{needs an index exactly if}}
  %0 = hlslres.handle_from_implicit_binding @R range 4 : !hlslres.raw_buffer
  return
}

// -----

func.func @f() {
  // expected-error @below {{@f is not a resource}}
  %0 = hlslres.handle_from_implicit_binding @f : !hlslres.raw_buffer
  return
}

// -----

// expected-note @below {{declared here}}
hlslres.resource @R : !hlslres.raw_buffer range 4
func.func @f(%i: i32) {
  // expected-error @below {{has another type}}
  %0 = hlslres.handle_from_implicit_binding @R[%i] range 4 : !hlslres.sampler
  return
}

// -----

// expected-note @below {{declared here}}
hlslres.resource @R : !hlslres.raw_buffer range 4
func.func @f(%i: i32) {
  // expected-error @below {{has another range}}
  %0 = hlslres.handle_from_implicit_binding @R[%i] range 5 : !hlslres.raw_buffer
  return
}

// -----

// expected-note @below {{declared here}}
hlslres.resource @R : !hlslres.raw_buffer unused
func.func @f(%i: i32) {
  // expected-error @below {{is marked 'unused'}}
  %0 = hlslres.handle_from_implicit_binding @R : !hlslres.raw_buffer
  return
}

// -----

// expected-note @below {{declared here}}
hlslres.resource @R : !hlslres.raw_buffer range 4
func.func @f(%i: i32) {
  // expected-error @below {{has no binding}}
  %0 = hlslres.handle_from_binding @R[%i] range 4 : !hlslres.raw_buffer
  return
}
