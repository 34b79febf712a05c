// RUN: split-file %s %t
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-vector expect=fire" %t/fire.mlir | FileCheck %s
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-vector expect=decline" %t/decline.mlir

// CHECK: return %arg1

//--- fire.mlir
func.func @f(%a: f32, %b: f32) -> f32 {
  %v = vector.from_elements %a, %b : vector<2xf32>
  %0 = vector.extract %v[1] : f32 from vector<2xf32>
  return %0 : f32
}

//--- decline.mlir
// A vector has one dimension.
func.func @f(%a: f32) -> vector<2x2xf32> {
  %0 = vector.broadcast %a : f32 to vector<2x2xf32>
  return %0 : vector<2x2xf32>
}
