// The constraints of variables and barriers.
// RUN: hlslres-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{cannot be in the space 'local'}}
hlslres.global local @g : i32

// -----

// expected-error @below {{a groupshared variable holds no handle, but this is '!hlslres.sampler'}}
hlslres.global groupshared @g : !hlslres.sampler

// -----

// expected-error @below {{the initial value does not fit '!hlslres.array<2 x i32>': expected a list of 2, found one of 1}}
hlslres.global static @g : !hlslres.array<2 x i32> = [1 : i32]

// -----

// expected-note @below {{declared here}}
hlslres.global static @g : i32
func.func @f() {
  // expected-error @below {{must return '!hlslres.ref<i32, static>', not '!hlslres.ref<i32>'}}
  %0 = hlslres.address_of @g : !hlslres.ref<i32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{must return a local reference, not '!hlslres.ref<i32, static>'}}
  %0 = hlslres.variable : !hlslres.ref<i32, static>
  return
}

// -----

func.func @f(%r: !hlslres.ref<i32>, %i: i32) {
  // expected-error @below {{needs a groupshared variable, not '!hlslres.ref<i32>'}}
  %0 = hlslres.atomic add %r[], %i : !hlslres.ref<i32>, i32
  return
}

// -----

func.func @f() {
  // expected-error @below {{must order 'group_memory' or 'device_memory', but has only 'group_sync'}}
  hlslres.barrier group_sync
  return
}

// -----

// expected-error @+1 {{a groupshared variable has no initial value, but this has 1 : i32}}
hlslres.global groupshared @g : i32 = 1 : i32

// -----

// expected-error @+1 {{expected 'i32', found 2 : i64}}
hlslres.global static @g : !hlslres.array<2 x i32> = [1 : i32, 2 : i64]

// -----

// expected-error @+1 {{expected 'i32', found a list}}
hlslres.global static @g : i32 = [1 : i32]
