// The constraints of variables and barriers.
// RUN: hlslres-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{must be 'static' or 'groupshared'}}
hlslres.global local @g : i32

// -----

// expected-error @below {{holds no handle}}
hlslres.global groupshared @g : !hlslres.sampler

// -----

// expected-error @below {{does not fit}}
hlslres.global static @g : !hlslres.array<2 x i32> = [1 : i32]

// -----

// expected-note @below {{declared here}}
hlslres.global static @g : i32
func.func @f() {
  // expected-error @below {{must return '!hlslres.ref<i32, static>'}}
  %0 = hlslres.address_of @g : !hlslres.ref<i32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{must return a local reference}}
  %0 = hlslres.variable : !hlslres.ref<i32, static>
  return
}

// -----

func.func @f(%r: !hlslres.ref<i32>, %i: i32) {
  // expected-error @below {{needs a groupshared variable}}
  %0 = hlslres.atomic add %r[], %i : !hlslres.ref<i32>, i32
  return
}

// -----

func.func @f() {
  // expected-error @below {{must order}}
  hlslres.barrier group_sync
  return
}
