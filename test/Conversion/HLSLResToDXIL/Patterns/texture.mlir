// RUN: split-file %s %t
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-texture expect=fire" %t/fire.mlir | FileCheck %s
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-texture expect=decline" %t/decline.mlir

// CHECK: dxil.texture_load
// CHECK: llvm.extractvalue

//--- fire.mlir
func.func @f(%t: !hlslres.texture<Texture1D, f32>, %x: i32) -> f32 {
  %0 = hlslres.texture.load %t[%x : i32] : !hlslres.texture<Texture1D, f32> -> f32
  return %0 : f32
}

//--- decline.mlir
// A buffer is no texture.
func.func @f(%b: !hlslres.raw_buffer) -> f32 {
  %0 = hlslres.buffer.load %b[8] : !hlslres.raw_buffer -> f32
  return %0 : f32
}
