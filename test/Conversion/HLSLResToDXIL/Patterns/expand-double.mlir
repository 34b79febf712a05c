// RUN: split-file %s %t
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-expand-double expect=fire" %t/fire.mlir | FileCheck %s
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-expand-double expect=decline" %t/decline.mlir

// A driver may cancel this sum and difference unless they are `precise`.
// CHECK: [[SUM:%.+]] = arith.addf %{{.+}}, [[LIMIT:%.+]] : f64
// CHECK: arith.subf [[SUM]], [[LIMIT]] : f64

//--- fire.mlir
func.func @f(%a: f64) -> f64 {
  %0 = math.roundeven %a fastmath<fast> : f64
  return %0 : f64
}

//--- decline.mlir
func.func @f(%a: f32) -> f32 {
  %0 = math.roundeven %a : f32
  return %0 : f32
}
