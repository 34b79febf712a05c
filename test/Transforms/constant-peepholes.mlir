// What C leaves undefined gets some value, and takes no other code with it.
// RUN: split-file %s %t
// RUN: hlslres-opt %t/define-undefined.mlir --hlslres-apply-pattern="label=define-undefined expect=fire" | FileCheck %s --check-prefix=DEFINE-UNDEFINED
// RUN: hlslres-opt %t/no-define-undefined.mlir --hlslres-apply-pattern="label=define-undefined expect=decline"
// RUN: hlslres-opt %t/divide-by-zero.mlir --hlslres-apply-pattern="label=divide-by-zero expect=fire" | FileCheck %s --check-prefix=DIVIDE-BY-ZERO
// RUN: hlslres-opt %t/no-divide-by-zero.mlir --hlslres-apply-pattern="label=divide-by-zero expect=decline"
// RUN: hlslres-opt %t/wrap-shift-count.mlir --hlslres-apply-pattern="label=wrap-shift-count expect=fire" | FileCheck %s --check-prefix=WRAP-SHIFT-COUNT
// RUN: hlslres-opt %t/no-wrap-shift-count.mlir --hlslres-apply-pattern="label=wrap-shift-count expect=decline"
// RUN: hlslres-opt %t/convert-constant.mlir --hlslres-apply-pattern="label=convert-constant expect=fire" | FileCheck %s --check-prefix=CONVERT-CONSTANT
// RUN: hlslres-opt %t/no-convert-constant.mlir --hlslres-apply-pattern="label=convert-constant expect=decline"
// RUN: hlslres-opt %t/fold-function.mlir --hlslres-apply-pattern="label=fold-function expect=fire" | FileCheck %s --check-prefix=FOLD-FUNCTION
// RUN: hlslres-opt %t/no-fold-function.mlir --hlslres-apply-pattern="label=fold-function expect=decline"
// RUN: hlslres-opt %t/drop-access-out-of-range.mlir --hlslres-apply-pattern="label=drop-access-out-of-range expect=fire" | FileCheck %s --check-prefix=DROP-ACCESS-OUT-OF-RANGE
// RUN: hlslres-opt %t/no-drop-access-out-of-range.mlir --hlslres-apply-pattern="label=drop-access-out-of-range expect=decline"

//--- define-undefined.mlir
// DEFINE-UNDEFINED: %[[ZERO:.*]] = arith.constant 0
// DEFINE-UNDEFINED: arith.andi %arg0, %[[ZERO]]
func.func @f(%x: i32) -> i32 {
  %p = ub.poison : i32
  %r = arith.andi %x, %p : i32
  return %r : i32
}

//--- no-define-undefined.mlir
// A select only passes it on.
func.func @f(%c: i1, %x: i32) -> i32 {
  %p = ub.poison : i32
  %r = arith.select %c, %x, %p : i32
  return %r : i32
}

//--- divide-by-zero.mlir
// DIVIDE-BY-ZERO: %[[ALL:.*]] = arith.constant -1
// DIVIDE-BY-ZERO: return %[[ALL]]
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 0 : i32
  %r = arith.divui %x, %a : i32
  return %r : i32
}

//--- no-divide-by-zero.mlir
// The divisor is not known.
func.func @f(%x: i32, %y: i32) -> i32 {
  %r = arith.divui %x, %y : i32
  return %r : i32
}

//--- wrap-shift-count.mlir
// WRAP-SHIFT-COUNT: %[[THREE:.*]] = arith.constant 3 :
// WRAP-SHIFT-COUNT: arith.shli %arg0, %[[THREE]]
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 35 : i32
  %r = arith.shli %x, %a : i32
  return %r : i32
}

//--- no-wrap-shift-count.mlir
// The count fits.
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 31 : i32
  %r = arith.shli %x, %a : i32
  return %r : i32
}

//--- convert-constant.mlir
// CONVERT-CONSTANT: arith.constant dense<[0, 2, -1]>
func.func @f() -> vector<3xi32> {
  %a = arith.constant dense<[-3.5, 2.5, 1.0e20]> : vector<3xf32>
  %r = arith.fptoui %a : vector<3xf32> to vector<3xi32>
  return %r : vector<3xi32>
}

//--- no-convert-constant.mlir
// The operand is no constant.
func.func @f(%x: f32) -> i32 {
  %r = arith.fptoui %x : f32 to i32
  return %r : i32
}

//--- fold-function.mlir
// NaN saturates to 0.
// FOLD-FUNCTION: dense<[0.000000e+00, 5.000000e-01, 1.000000e+00]>
func.func @f() -> vector<3xf32> {
  %a = arith.constant dense<[0x7FC00000, 0.5, 7.0]> : vector<3xf32>
  %r = hlslres.saturate %a : vector<3xf32>
  return %r : vector<3xf32>
}

//--- no-fold-function.mlir
// One operand is no constant.
func.func @f(%x: f32) -> f32 {
  %a = arith.constant 2.0 : f32
  %r = hlslres.lerp %a, %a, %x : f32
  return %r : f32
}

//--- drop-access-out-of-range.mlir
// DROP-ACCESS-OUT-OF-RANGE-NOT: hlslres.load
// DROP-ACCESS-OUT-OF-RANGE: return %c0_i32
func.func @f(%v: !hlslres.ref<!hlslres.array<4 x i32>>) -> i32 {
  %a = arith.constant 4 : i32
  %r = hlslres.load %v[%a] : !hlslres.ref<!hlslres.array<4 x i32>> -> i32
  return %r : i32
}

//--- no-drop-access-out-of-range.mlir
// The last element exists.
func.func @f(%v: !hlslres.ref<!hlslres.array<4 x i32>>) -> i32 {
  %a = arith.constant 3 : i32
  %r = hlslres.load %v[%a] : !hlslres.ref<!hlslres.array<4 x i32>> -> i32
  return %r : i32
}
