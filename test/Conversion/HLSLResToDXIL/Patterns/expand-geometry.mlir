// RUN: split-file %s %t
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-expand-geometry expect=fire" %t/fire.mlir | FileCheck %s
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-expand-geometry expect=decline" %t/decline.mlir

// CHECK: [[SQUARE:%.+]] = hlslres.dot %arg0, %arg0
// CHECK: math.sqrt [[SQUARE]]

//--- fire.mlir
func.func @f(%a: vector<3xf32>) -> f32 {
  %0 = hlslres.length %a : vector<3xf32>
  return %0 : f32
}

//--- decline.mlir
// DXIL has the dot product of floats.
func.func @f(%a: vector<3xf32>) -> f32 {
  %0 = hlslres.dot %a, %a : vector<3xf32>
  return %0 : f32
}
