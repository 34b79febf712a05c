// RUN: hlslres-opt %s --split-input-file --verify-diagnostics --hlslres-resolve-implicit-bindings
// RUN: not hlslres-opt %s --split-input-file --hlslres-resolve-implicit-bindings=flags=--binding-policy=declared | FileCheck %s

// Under `declared` an unbounded array goes last, which leaves room.
// CHECK: @All {{.*}} d3d12 <1, space 0>
// CHECK: @Late {{.*}} d3d12 <0, space 0>
// expected-note @below {{the unbounded array 'All' takes t0 and up, space0}}
hlslres.resource @All : !hlslres.raw_buffer range unbounded
// expected-error @below {{no room for 'Late' among the t registers of space0}}
hlslres.resource @Late : !hlslres.raw_buffer

// -----

hlslres.resource @Wide : !hlslres.sampler range 4294967295 register <0>
// expected-error @below {{no room for 'Pair' among the s registers of space0}}
hlslres.resource @Pair : !hlslres.sampler range 2
