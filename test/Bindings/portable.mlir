// RUN: hlslres-opt %s --hlslres-resolve-implicit-bindings='flags="--binding-policy=portable -fvk-u-shift 1 0"' | FileCheck %s

// CHECK: @"$Globals" {{.*}} d3d12 <5, space 0> vulkan <5, space 0>
hlslres.resource @"$Globals" : !hlslres.constant_buffer<!hlslres.struct<"G" {x: f32}>>
// Takes u0 for Direct3D and binding 1 for Vulkan.
hlslres.resource @Shifted : !hlslres.raw_buffer<writable> register <0>
// CHECK: @All {{.*}} d3d12 <4, space 0> vulkan <4, space 0>
hlslres.resource @All : !hlslres.raw_buffer range unbounded
// CHECK: @Free {{.*}} d3d12 <3, space 0> vulkan <3, space 0>
hlslres.resource @Free : !hlslres.raw_buffer<writable>
// CHECK: @Follows {{.*}} d3d12 <2, space 0> vulkan <2, space 0>
hlslres.resource @Follows : !hlslres.raw_buffer vk_binding <2>
// CHECK: @OtherSet {{.*}} d3d12 <5, space 3> vulkan <5, space 3>
hlslres.resource @OtherSet : !hlslres.raw_buffer vk_binding <5, space 3>
// CHECK: @Blocked {{.*}} d3d12 <1, space 0> vulkan <0, space 0>
hlslres.resource @Blocked : !hlslres.raw_buffer<writable> vk_binding <0>
