// RUN: hlslres-opt %s --split-input-file --hlslres-resolve-implicit-bindings=model=d3d12 | FileCheck %s --check-prefixes=CHECK,D3D12
// RUN: hlslres-opt %s --split-input-file --hlslres-resolve-implicit-bindings=model=vulkan | FileCheck %s --check-prefixes=CHECK,VULKAN

// CHECK-LABEL: module @small_one_fills_a_gap
module @small_one_fills_a_gap {
  hlslres.resource @Fixed : !hlslres.raw_buffer register <1>
  // D3D12: @Large {{.*}} d3d12 <2, space 0>
  // VULKAN: @Large {{.*}} vulkan <0, space 0>
  hlslres.resource @Large : !hlslres.raw_buffer range 4
  // D3D12: @Small {{.*}} d3d12 <0, space 0>
  // VULKAN: @Small {{.*}} vulkan <2, space 0>
  hlslres.resource @Small : !hlslres.raw_buffer
}

// -----

// CHECK-LABEL: module @unbounded_starts_above_all
module @unbounded_starts_above_all {
  hlslres.resource @Fixed : !hlslres.raw_buffer register <5>
  // D3D12: @All {{.*}} d3d12 <6, space 0>
  // VULKAN: @All {{.*}} vulkan <0, space 0>
  hlslres.resource @All : !hlslres.raw_buffer range unbounded
  // D3D12: @Later {{.*}} d3d12 <0, space 0>
  hlslres.resource @Later : !hlslres.raw_buffer range 5
}

// -----

// CHECK-LABEL: module @order_ids_beat_position
module @order_ids_beat_position {
  // CHECK: @Second {{.*}} <1, space 0>
  hlslres.resource @Second : !hlslres.raw_buffer order 9
  // CHECK: @First {{.*}} <0, space 0>
  hlslres.resource @First : !hlslres.raw_buffer order 4
}

// -----

// CHECK-LABEL: module @huge_numbers
module @huge_numbers {
  hlslres.resource @Wide : !hlslres.raw_buffer range 4000000000 register <0, space 2000000000>
  // D3D12: @Next {{.*}} d3d12 <4000000000, space 2000000000>
  // VULKAN: @Next {{.*}} vulkan <1, space 2000000000>
  hlslres.resource @Next : !hlslres.raw_buffer register <space 2000000000>
}

// -----

// CHECK-LABEL: module @each_api_reads_its_own_annotation
module @each_api_reads_its_own_annotation {
  // D3D12: @Both {{.*}} d3d12 <3, space 1>
  // VULKAN: @Both {{.*}} vulkan <7, space 0>
  hlslres.resource @Both : !hlslres.raw_buffer register <3, space 1> vk_binding <7>
  // D3D12: @VulkanOnly {{.*}} d3d12 <0, space 0>
  // VULKAN: @VulkanOnly {{.*}} vulkan <5, space 2>
  hlslres.resource @VulkanOnly : !hlslres.raw_buffer vk_binding <5, space 2>
}

// -----

// CHECK-LABEL: module @push_constants_and_heaps
module @push_constants_and_heaps {
  // D3D12: @Push {{.*}} d3d12 <0, space 0>
  // VULKAN: @Push {{.*}} push_constant>{{$}}
  hlslres.resource @Push
      : !hlslres.constant_buffer<!hlslres.struct<"P" {x: f32}>, push_constant>
  // D3D12: @Samplers {{.*}} role heap{{$}}
  // VULKAN: @Samplers {{.*}} vulkan <2, space 0>
  hlslres.resource @Samplers : !hlslres.sampler range unbounded role heap
  // VULKAN: @View {{.*}} vulkan <1, space 0>
  hlslres.resource @View : !hlslres.raw_buffer range unbounded role heap
  // VULKAN: @OtherView {{.*}} vulkan <1, space 0>
  hlslres.resource @OtherView : !hlslres.raw_buffer<writable> range unbounded role heap
  // CHECK: @Plain {{.*}} <0, space 0>
  hlslres.resource @Plain : !hlslres.raw_buffer
}
