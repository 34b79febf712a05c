// RUN: split-file %s %t
// RUN: hlslres-opt %t/bound.mlir --hlslres-apply-pattern="label=bind-implicit-handle expect=fire" | FileCheck %s
// RUN: hlslres-opt %t/unbound.mlir --hlslres-apply-pattern="label=bind-implicit-handle expect=decline"
// RUN: hlslres-opt %t/unbound.mlir --hlslres-resolve-implicit-bindings | FileCheck %s

// CHECK: hlslres.handle_from_binding @Tiles[%{{.*}}] range 4 non_uniform

//--- bound.mlir
hlslres.resource @Tiles : !hlslres.raw_buffer range 4 vulkan <0, space 0>
func.func @pick(%i: i32) -> !hlslres.raw_buffer {
  %0 = hlslres.handle_from_implicit_binding @Tiles[%i] range 4 non_uniform : !hlslres.raw_buffer
  return %0 : !hlslres.raw_buffer
}

//--- unbound.mlir
hlslres.resource @Tiles : !hlslres.raw_buffer range 4
func.func @pick(%i: i32) -> !hlslres.raw_buffer {
  %0 = hlslres.handle_from_implicit_binding @Tiles[%i] range 4 non_uniform : !hlslres.raw_buffer
  return %0 : !hlslres.raw_buffer
}
