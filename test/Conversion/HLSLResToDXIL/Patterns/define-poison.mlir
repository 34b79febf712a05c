// RUN: split-file %s %t
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-define-poison expect=fire" %t/fire.mlir | FileCheck %s
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-define-poison expect=decline" %t/decline.mlir

// CHECK: [[ZERO:%.+]] = arith.constant 0.0
// CHECK: arith.addf %arg0, [[ZERO]]

//--- fire.mlir
func.func @f(%a: f32) -> f32 {
  %p = ub.poison : f32
  %0 = arith.addf %a, %p : f32
  return %0 : f32
}

//--- decline.mlir
// A phi may take an undefined value.
func.func @f() {
  %p = ub.poison : f32
  cf.br ^next(%p : f32)
^next(%x: f32):
  return
}
