// RUN: split-file %s %t
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-math expect=fire" %t/fire.mlir | FileCheck %s
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-math expect=decline" %t/decline.mlir

// CHECK: dxil.sqrt %arg0 {dxil.precise} : f32

//--- fire.mlir
func.func @f(%a: f32) -> f32 {
  %0 = math.sqrt %a : f32
  return %0 : f32
}

//--- decline.mlir
// There is no such overload.
func.func @f(%a: f64) -> f64 {
  %0 = math.sqrt %a : f64
  return %0 : f64
}
