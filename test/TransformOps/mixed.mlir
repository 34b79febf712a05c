// RUN: hlslres-opt %s --transform-preload-library=transform-library-paths=%S/Inputs/mixed.mlir --transform-interpreter | FileCheck %s

// CHECK: @Idle : !hlslres.raw_buffer unused
// CHECK: hlslres.global "private" static @kept
hlslres.resource @Idle : !hlslres.raw_buffer
hlslres.global "private" static @kept : i32

// CHECK: math.sin %arg0
// CHECK: math.cos %arg0
// CHECK: arith.mulf
// CHECK: math.cbrt
// CHECK-NOT: cf.br
func.func @f(%x: f32) -> f32 {
  %sin, %cos = math.sincos %x : f32
  %0 = hlslres.mad precise %sin, %cos, %x : f32
  %1 = math.cbrt %0 : f32
  cf.br ^next
^next:
  return %1 : f32
}
