// DXC leaves a library's implicit registers to the linker.

// DEFINE: %{opt} = hlslres-opt %s --hlslres-resolve-implicit-bindings
// RUN: %{opt}='flags=--binding-policy=dxc' | FileCheck %s --check-prefix=UNBOUND
// RUN: %{opt}='flags="--binding-policy=dxc -auto-binding-space 0"' | FileCheck %s
// RUN: %{opt} | FileCheck %s

// UNBOUND: @Free : !hlslres.raw_buffer{{$}}
// CHECK: @Free {{.*}} d3d12 <0, space 0>
hlslres.resource @Free : !hlslres.raw_buffer
