// RUN: split-file %s %t
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-constant expect=fire" %t/fire.mlir | FileCheck %s
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-constant expect=decline" %t/decline.mlir

// CHECK: [[TWO:%.+]] = llvm.mlir.constant(2.000000e+00 : f32)
// CHECK: unrealized_conversion_cast [[TWO]], [[TWO]], [[TWO]]

//--- fire.mlir
func.func @f() -> vector<3xf32> {
  %0 = arith.constant dense<2.0> : vector<3xf32>
  return %0 : vector<3xf32>
}

//--- decline.mlir
// DXIL has no such type.
func.func @f() -> bf16 {
  %0 = arith.constant 2.0 : bf16
  return %0 : bf16
}
