// One set of declarations under each policy and API.

// DEFINE: %{opt} = hlslres-opt %s --hlslres-resolve-implicit-bindings
// RUN: %{opt}='model=d3d12' | FileCheck %s --check-prefix=LLVM-D
// RUN: %{opt}='model=vulkan' | FileCheck %s --check-prefix=LLVM-V
// RUN: %{opt}='model=d3d12 flags=--binding-policy=dxc' | FileCheck %s --check-prefix=DXC-D
// RUN: %{opt}='model=vulkan flags=--binding-policy=dxc' | FileCheck %s --check-prefix=DXC-V
// RUN: %{opt}='model=d3d12 flags=--binding-policy=declared' | FileCheck %s --check-prefix=DECLARED-D
// RUN: %{opt}='model=vulkan flags=--binding-policy=declared' | FileCheck %s --check-prefix=DECLARED-V
// RUN: %{opt}='model=d3d12 flags=--binding-policy=portable' | FileCheck %s --check-prefix=PORTABLE
// RUN: %{opt}='model=vulkan flags=--binding-policy=portable' | FileCheck %s --check-prefix=PORTABLE
// RUN: %{opt}='model=vulkan' --remarks-filter=hlslres-statistics 2>&1 | FileCheck %s --check-prefix=STATISTICS
// STATISTICS: explicit-bindings=1, implicit-bindings=7

!U = !hlslres.raw_buffer<writable>
!Counted = !hlslres.structured_buffer<f32, writable|counter>
!Block = !hlslres.constant_buffer<!hlslres.struct<"Block" {x: f32}>>

hlslres.resource @A : !U order 0
hlslres.resource @Dead : !U order 1 unused
hlslres.resource @Array : !U range 3 order 2
hlslres.resource @T : !hlslres.raw_buffer register <1>
hlslres.resource @C : !Counted order 3 counter_order 4
hlslres.resource @"$Globals" : !Block order 7
hlslres.resource @CB : !Block order 5
hlslres.resource @DeadFixed : !U register <2> unused
hlslres.resource @Z : !U order 6

hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  %c = hlslres.handle_from_implicit_binding @C : !Counted
  %0 = hlslres.buffer.update_counter increment %c : !Counted
  return
}

// LLVM-D: @A {{.*}} d3d12 <0, space 0>
// LLVM-D-NEXT: @Dead {{.*}} order 1 unused
// LLVM-D-NEXT: @Array {{.*}} d3d12 <1, space 0>
// LLVM-D-NEXT: @T {{.*}} d3d12 <1, space 0>
// LLVM-D-NEXT: @C {{.*}} d3d12 <4, space 0>
// LLVM-D-NEXT: @"$Globals" {{.*}} d3d12 <1, space 0>
// LLVM-D-NEXT: @CB {{.*}} d3d12 <0, space 0>
// LLVM-D-NEXT: @DeadFixed {{.*}} register <2> unused
// LLVM-D-NEXT: @Z {{.*}} d3d12 <5, space 0>

// LLVM-V: @A {{.*}} vulkan <0, space 0>
// LLVM-V-NEXT: @Dead {{.*}} order 1 unused
// LLVM-V-NEXT: @Array {{.*}} vulkan <2, space 0>
// LLVM-V-NEXT: @T {{.*}} vulkan <1, space 0>
// LLVM-V-NEXT: @C {{.*}} vulkan <3, space 0> vulkan_counter <4, space 0>
// LLVM-V-NEXT: @"$Globals" {{.*}} vulkan <7, space 0>
// LLVM-V-NEXT: @CB {{.*}} vulkan <5, space 0>
// LLVM-V-NEXT: @DeadFixed {{.*}} register <2> unused
// LLVM-V-NEXT: @Z {{.*}} vulkan <6, space 0>

// DXC-D: @A {{.*}} d3d12 <0, space 0>
// DXC-D-NEXT: @Dead {{.*}} order 1 unused
// DXC-D-NEXT: @Array {{.*}} d3d12 <1, space 0>
// DXC-D-NEXT: @T {{.*}} d3d12 <1, space 0>
// DXC-D-NEXT: @C {{.*}} d3d12 <4, space 0>
// DXC-D-NEXT: @"$Globals" {{.*}} d3d12 <0, space 0>
// DXC-D-NEXT: @CB {{.*}} d3d12 <1, space 0>
// DXC-D-NEXT: @DeadFixed {{.*}} register <2> unused
// DXC-D-NEXT: @Z {{.*}} d3d12 <5, space 0>

// DXC-V: @A {{.*}} vulkan <0, space 0>
// DXC-V-NEXT: @Dead {{.*}} vulkan <3, space 0>
// DXC-V-NEXT: @Array {{.*}} vulkan <4, space 0>
// DXC-V-NEXT: @T {{.*}} vulkan <1, space 0>
// DXC-V-NEXT: @C {{.*}} vulkan <5, space 0> vulkan_counter <9, space 0>
// DXC-V-NEXT: @"$Globals" {{.*}} vulkan <6, space 0>
// DXC-V-NEXT: @CB {{.*}} vulkan <7, space 0>
// DXC-V-NEXT: @DeadFixed {{.*}} vulkan <2, space 0>
// DXC-V-NEXT: @Z {{.*}} vulkan <8, space 0>

// DECLARED-D: @A {{.*}} d3d12 <0, space 0>
// DECLARED-D-NEXT: @Dead {{.*}} d3d12 <1, space 0>
// DECLARED-D-NEXT: @Array {{.*}} d3d12 <3, space 0>
// DECLARED-D-NEXT: @T {{.*}} d3d12 <1, space 0>
// DECLARED-D-NEXT: @C {{.*}} d3d12 <6, space 0>
// DECLARED-D-NEXT: @"$Globals" {{.*}} d3d12 <0, space 0>
// DECLARED-D-NEXT: @CB {{.*}} d3d12 <1, space 0>
// DECLARED-D-NEXT: @DeadFixed {{.*}} d3d12 <2, space 0>
// DECLARED-D-NEXT: @Z {{.*}} d3d12 <7, space 0>

// DECLARED-V: @A {{.*}} vulkan <0, space 0>
// DECLARED-V-NEXT: @Dead {{.*}} vulkan <3, space 0>
// DECLARED-V-NEXT: @Array {{.*}} vulkan <4, space 0>
// DECLARED-V-NEXT: @T {{.*}} vulkan <1, space 0>
// DECLARED-V-NEXT: @C {{.*}} vulkan <5, space 0> vulkan_counter <9, space 0>
// DECLARED-V-NEXT: @"$Globals" {{.*}} vulkan <6, space 0>
// DECLARED-V-NEXT: @CB {{.*}} vulkan <7, space 0>
// DECLARED-V-NEXT: @DeadFixed {{.*}} vulkan <2, space 0>
// DECLARED-V-NEXT: @Z {{.*}} vulkan <8, space 0>

// PORTABLE: @A {{.*}} d3d12 <0, space 0> vulkan <0, space 0>
// PORTABLE-NEXT: @Dead {{.*}} d3d12 <3, space 0> vulkan <3, space 0>
// PORTABLE-NEXT: @Array {{.*}} d3d12 <4, space 0> vulkan <4, space 0>
// PORTABLE-NEXT: @T {{.*}} d3d12 <1, space 0> vulkan <1, space 0>
// PORTABLE-NEXT: @C {{.*}} d3d12 <7, space 0> vulkan <7, space 0> vulkan_counter <9, space 0>
// PORTABLE-NEXT: @"$Globals" {{.*}} d3d12 <6, space 0> vulkan <6, space 0>
// PORTABLE-NEXT: @CB {{.*}} d3d12 <5, space 0> vulkan <5, space 0>
// PORTABLE-NEXT: @DeadFixed {{.*}} d3d12 <2, space 0> vulkan <2, space 0>
// PORTABLE-NEXT: @Z {{.*}} d3d12 <8, space 0> vulkan <8, space 0>
