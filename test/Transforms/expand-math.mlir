// test/EndToEnd/GPU/math.mlir checks the values.
// RUN: split-file %s %t
// RUN: hlslres-opt %t/fire.mlir --hlslres-apply-pattern="label=expand-math-formula expect=fire" | FileCheck %s --check-prefix=FORMULA
// RUN: hlslres-opt %t/fire.mlir --hlslres-apply-pattern="label=expand-math-polynomial expect=fire" | FileCheck %s --check-prefix=POLYNOMIAL
// RUN: hlslres-opt %t/fire.mlir --hlslres-expand-math | FileCheck %s --check-prefixes=FORMULA,POLYNOMIAL
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=expand-math-formula expect=decline"
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=expand-math-polynomial expect=decline"

//--- fire.mlir
// FORMULA-LABEL: @cube
// FORMULA: %[[SQUARE:.*]] = arith.mulf %arg0, %arg0
// FORMULA: %[[CUBE:.*]] = arith.mulf %arg0, %[[SQUARE]]
// FORMULA: return %[[CUBE]]
func.func @cube(%x: f64) -> f64 {
  %three = arith.constant 3.0 : f64
  %0 = math.powf %x, %three : f64
  return %0 : f64
}

// POLYNOMIAL-LABEL: @erf_of_half
// POLYNOMIAL: arith.extf
// POLYNOMIAL-NOT: math.erf
// POLYNOMIAL: arith.truncf
func.func @erf_of_half(%x: f16) -> f16 {
  %0 = math.erf %x : f16
  return %0 : f16
}

//--- decline.mlir
func.func @power_of_hlsl(%x: f32, %y: f32) -> f32 {
  %0 = math.powf %x, %y fastmath<afn> : f32
  return %0 : f32
}

func.func @doubles(%x: f64) -> (f64, f64, f64) {
  %0 = math.powf %x, %x : f64
  %1 = math.expm1 %x : f64
  %2 = math.erf %x : f64
  return %0, %1, %2 : f64, f64, f64
}
