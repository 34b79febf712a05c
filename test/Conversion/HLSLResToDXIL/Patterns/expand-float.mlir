// RUN: split-file %s %t
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-expand-float expect=fire" %t/fire.mlir | FileCheck %s
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-expand-float expect=decline" %t/decline.mlir

// CHECK: [[FACTOR:%.+]] = arith.constant 1.44269502
// CHECK: [[SCALED:%.+]] = arith.mulf %arg0, [[FACTOR]] fastmath<afn>
// CHECK: math.exp2 [[SCALED]] fastmath<afn>

//--- fire.mlir
func.func @f(%a: f32) -> f32 {
  %0 = math.exp %a fastmath<afn> : f32
  return %0 : f32
}

//--- decline.mlir
// DXIL classifies single precision itself.
func.func @f(%a: f32) -> i1 {
  %0 = math.isnan %a : f32
  return %0 : i1
}
