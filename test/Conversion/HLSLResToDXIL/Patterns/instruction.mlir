// RUN: split-file %s %t
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-instruction expect=fire" %t/fire.mlir | FileCheck %s
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-instruction expect=decline" %t/decline.mlir

// CHECK: llvm.fadd %arg0, %arg0 {fastmathFlags = #llvm.fastmath<fast>}

//--- fire.mlir
func.func @f(%a: f32) -> f32 {
  %0 = arith.addf %a, %a fastmath<reassoc> : f32
  return %0 : f32
}

//--- decline.mlir
// It is not scalarized.
func.func @f(%a: vector<2xf32>) -> vector<2xf32> {
  %0 = arith.addf %a, %a : vector<2xf32>
  return %0 : vector<2xf32>
}
