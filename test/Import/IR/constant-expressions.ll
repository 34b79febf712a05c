; RUN: hlslres-translate --import-hlsl-llvm %s | FileCheck %s
; CHECK: arith.constant dense<[1076101120, 0]> : vector<2xi32>

target triple = "dxil-pc-shadermodel6.5-library"

define <2 x i32> @highWord() {
  ret <2 x i32> <i32 extractelement (<4 x i32> bitcast (<2 x double> <double 10.0, double 1.0> to <4 x i32>), i32 1), i32 0>
}
