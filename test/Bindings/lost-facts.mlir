// Plain LLVM IR lacks facts that some policies and flags depend on.

// DEFINE: %{opt} = hlslres-opt %s -o /dev/null --hlslres-resolve-implicit-bindings
// RUN: %{opt}='model=vulkan flags=--binding-policy=dxc' 2>&1 | FileCheck %s --check-prefix=UNUSED
// RUN: %{opt}='model=d3d12 flags=--binding-policy=declared' 2>&1 | FileCheck %s --check-prefix=UNUSED
// RUN: %{opt}='model=d3d12 flags="-auto-binding-space 1"' 2>&1 | FileCheck %s --check-prefix=SPACE
// RUN: %{opt}='model=vulkan flags="-fvk-t-shift 5 all"' 2>&1 | FileCheck %s --check-prefix=SHIFT
// RUN: %{opt}='model=vulkan' 2>&1 | count 0
// RUN: %{opt}='model=d3d12 flags=--binding-policy=dxc' 2>&1 | count 0
// RUN: %{opt}='model=vulkan flags="--binding-policy=dxc -Wno-lost-bindings"' 2>&1 | count 0

// UNUSED: warning: the binding of 'Free' depends on unused declarations, which LLVM IR may not keep
// SPACE: warning: the binding of 'Free' depends on whether space0 was written
// SHIFT: warning: the binding of 'Written' depends on whether a number came from vk::binding
module attributes {hlslres.profile = #hlslres.profile<flags = vulkan_bindings_only>} {
  hlslres.resource @Written : !hlslres.raw_buffer register <3>
  hlslres.resource @Free : !hlslres.raw_buffer
  hlslres.entry_point compute @main threads [1, 1, 1]
  func.func @main() { return }
}
