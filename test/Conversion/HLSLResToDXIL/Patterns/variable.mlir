// RUN: split-file %s %t
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-variable expect=fire" %t/fire.mlir | FileCheck %s
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-variable expect=decline" %t/decline.mlir

// CHECK: [[SLOT:%.+]] = llvm.alloca
// CHECK: llvm.load [[SLOT]]

//--- fire.mlir
func.func @f() -> f32 {
  %v = hlslres.variable : !hlslres.ref<f32>
  %0 = hlslres.load %v[] : !hlslres.ref<f32> -> f32
  return %0 : f32
}

//--- decline.mlir
// A buffer is no variable.
func.func @f(%b: !hlslres.raw_buffer) -> f32 {
  %0 = hlslres.buffer.load %b[8] : !hlslres.raw_buffer -> f32
  return %0 : f32
}
