// DEFINE: %{opt} = hlslres-opt %s --hlslres-resolve-implicit-bindings
// RUN: %{opt}='model=vulkan' | FileCheck %s --check-prefix=LLVM
// RUN: %{opt}='model=vulkan flags=--binding-policy=dxc' | FileCheck %s --check-prefix=DXC
// RUN: %{opt}='model=vulkan flags=--binding-policy=declared' | FileCheck %s --check-prefix=DECLARED
// RUN: %{opt}='model=vulkan flags="--binding-policy=dxc -fspv-preserve-bindings"' | FileCheck %s --check-prefix=PRESERVE
// RUN: %{opt}='model=d3d12' | FileCheck %s --check-prefix=D3D12 --implicit-check-not=vulkan

!C = !hlslres.structured_buffer<f32, writable|counter>

// LLVM: @Queue {{.*}} role append unused
// DXC: @Queue {{.*}} vulkan <0, space 0> unused
// PRESERVE: @Queue {{.*}} vulkan <0, space 0> vulkan_counter <1, space 0>{{$}}
hlslres.resource @Queue : !C role append unused

// LLVM: @Late {{.*}} vulkan <0, space 0> vulkan_counter <1, space 0>
// DXC: @Late {{.*}} vulkan <2, space 0> vulkan_counter <7, space 0>
// DECLARED: @Late {{.*}} vulkan <1, space 0> vulkan_counter <5, space 0>
// D3D12: @Late {{.*}} d3d12 <0, space 0>
hlslres.resource @Late : !C counter_mention 2

// Code copies it, which in DXC is enough to take a binding for its counter.
// LLVM: @Copied {{.*}} vulkan <2, space 0>{{$}}
// DXC: @Copied {{.*}} vulkan <3, space 0>{{$}}
// D3D12: @Copied {{.*}} d3d12 <1, space 0>
hlslres.resource @Copied : !C counter_mention 1

// LLVM: @Early {{.*}} vulkan <3, space 0> vulkan_counter <4, space 0>
// DXC: @Early {{.*}} vulkan <4, space 0> vulkan_counter <5, space 0>
// DECLARED: @Early {{.*}} vulkan <3, space 0> vulkan_counter <7, space 0>
hlslres.resource @Early : !C counter_mention 0

// LLVM: @Written {{.*}} vulkan <1, space 3> vulkan_counter <9, space 3>
hlslres.resource @Written : !C vk_binding <1, space 3> vk_counter_binding <9>

func.func @count() {
  %late = hlslres.handle_from_implicit_binding @Late : !C
  %early = hlslres.handle_from_implicit_binding @Early : !C
  %written = hlslres.handle_from_binding @Written : !C
  %0 = hlslres.buffer.update_counter increment %early : !C
  %1 = hlslres.buffer.update_counter decrement %late : !C
  %2 = hlslres.buffer.update_counter increment %written : !C
  return
}
