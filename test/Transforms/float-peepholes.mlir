// Shorter forms of float arithmetic, as far as fast math allows.
// RUN: split-file %s %t
// RUN: hlslres-opt %t/drop-zero.mlir --hlslres-apply-pattern="label=drop-zero expect=fire" | FileCheck %s --check-prefix=DROP-ZERO
// RUN: hlslres-opt %t/no-drop-zero.mlir --hlslres-apply-pattern="label=drop-zero expect=decline"
// RUN: hlslres-opt %t/shorten-mad.mlir --hlslres-apply-pattern="label=shorten-mad expect=fire" | FileCheck %s --check-prefix=SHORTEN-MAD
// RUN: hlslres-opt %t/no-shorten-mad.mlir --hlslres-apply-pattern="label=shorten-mad expect=decline"
// RUN: hlslres-opt %t/absorb-sign.mlir --hlslres-apply-pattern="label=absorb-sign expect=fire" | FileCheck %s --check-prefix=ABSORB-SIGN
// RUN: hlslres-opt %t/no-absorb-sign.mlir --hlslres-apply-pattern="label=absorb-sign expect=decline"
// RUN: hlslres-opt %t/multiply-by-reciprocal.mlir --hlslres-apply-pattern="label=multiply-by-reciprocal expect=fire" | FileCheck %s --check-prefix=MULTIPLY-BY-RECIPROCAL
// RUN: hlslres-opt %t/no-multiply-by-reciprocal.mlir --hlslres-apply-pattern="label=multiply-by-reciprocal expect=decline"
// RUN: hlslres-opt %t/gather-factors.mlir --hlslres-apply-pattern="label=gather-factors expect=fire" | FileCheck %s --check-prefix=GATHER-FACTORS
// RUN: hlslres-opt %t/no-gather-factors.mlir --hlslres-apply-pattern="label=gather-factors expect=decline"
// RUN: hlslres-opt %t/drop-repeated-function.mlir --hlslres-apply-pattern="label=drop-repeated-function expect=fire" | FileCheck %s --check-prefix=DROP-REPEATED-FUNCTION
// RUN: hlslres-opt %t/no-drop-repeated-function.mlir --hlslres-apply-pattern="label=drop-repeated-function expect=decline"
// RUN: hlslres-opt %t/spell-out-power.mlir --hlslres-apply-pattern="label=spell-out-power expect=fire" | FileCheck %s --check-prefix=SPELL-OUT-POWER
// RUN: hlslres-opt %t/no-spell-out-power.mlir --hlslres-apply-pattern="label=spell-out-power expect=decline"
// RUN: hlslres-opt %t/convert-bool.mlir --hlslres-apply-pattern="label=convert-bool expect=fire" | FileCheck %s --check-prefix=CONVERT-BOOL
// RUN: hlslres-opt %t/no-convert-bool.mlir --hlslres-apply-pattern="label=convert-bool expect=decline"
// RUN: hlslres-opt %t/pass-on-nan.mlir --hlslres-apply-pattern="label=pass-on-nan expect=fire" | FileCheck %s --check-prefix=PASS-ON-NAN
// RUN: hlslres-opt %t/no-pass-on-nan.mlir --hlslres-apply-pattern="label=pass-on-nan expect=decline"
// RUN: hlslres-opt %t/multiply-by-zero.mlir --hlslres-apply-pattern="label=multiply-by-zero expect=fire" | FileCheck %s --check-prefix=MULTIPLY-BY-ZERO
// RUN: hlslres-opt %t/no-multiply-by-zero.mlir --hlslres-apply-pattern="label=multiply-by-zero expect=decline"

//--- drop-zero.mlir
// DROP-ZERO: return %arg0
func.func @f(%x: f32) -> f32 {
  %a = arith.constant 0.0 : f32
  %r = arith.addf %x, %a fastmath<reassoc,nsz,arcp,contract,afn> : f32
  return %r : f32
}

//--- no-drop-zero.mlir
// Precise: -0 + 0 is 0.
func.func @f(%x: f32) -> f32 {
  %a = arith.constant 0.0 : f32
  %r = arith.addf %x, %a : f32
  return %r : f32
}

//--- shorten-mad.mlir
// SHORTEN-MAD: arith.addf %arg0, %arg1
func.func @f(%x: f32, %y: f32) -> f32 {
  %a = arith.constant 1.0 : f32
  %r = hlslres.mad %x, %a, %y : f32
  return %r : f32
}

//--- no-shorten-mad.mlir
// Precise: an infinity times 0 is not 0.
func.func @f(%x: f32, %y: f32) -> f32 {
  %a = arith.constant 0.0 : f32
  %r = hlslres.mad precise %x, %a, %y : f32
  return %r : f32
}

//--- absorb-sign.mlir
// ABSORB-SIGN: arith.subf %arg0, %arg1 : f32
func.func @f(%x: f32, %y: f32) -> f32 {
  %s = arith.negf %y : f32
  %r = arith.addf %x, %s : f32
  return %r : f32
}

//--- no-absorb-sign.mlir
// Precise: -(x - x) is -0.
func.func @f(%x: f32, %y: f32) -> f32 {
  %s = arith.subf %x, %y : f32
  %r = arith.negf %s : f32
  return %r : f32
}

//--- multiply-by-reciprocal.mlir
// MULTIPLY-BY-RECIPROCAL: %[[THIRD:.*]] = arith.divf %cst
// MULTIPLY-BY-RECIPROCAL: arith.mulf %arg0, %[[THIRD]]
func.func @f(%x: f32) -> f32 {
  %a = arith.constant 3.0 : f32
  %r = arith.divf %x, %a fastmath<reassoc,nsz,arcp,contract,afn> : f32
  return %r : f32
}

//--- no-multiply-by-reciprocal.mlir
// Precise, and a third is not exact.
func.func @f(%x: f32) -> f32 {
  %a = arith.constant 3.0 : f32
  %r = arith.divf %x, %a : f32
  return %r : f32
}

//--- gather-factors.mlir
// GATHER-FACTORS: %[[NINE:.*]] = arith.mulf %cst, %cst
// GATHER-FACTORS: arith.mulf %arg0, %[[NINE]]
func.func @f(%x: f32) -> f32 {
  %a = arith.constant 3.0 : f32
  %s = arith.mulf %x, %a fastmath<reassoc,nsz,arcp,contract,afn> : f32
  %r = arith.mulf %s, %a fastmath<reassoc,nsz,arcp,contract,afn> : f32
  return %r : f32
}

//--- no-gather-factors.mlir
// Their product is infinite.
func.func @f(%x: f32) -> f32 {
  %a = arith.constant 1.0e30 : f32
  %s = arith.mulf %x, %a fastmath<reassoc,nsz,arcp,contract,afn> : f32
  %r = arith.mulf %s, %a fastmath<reassoc,nsz,arcp,contract,afn> : f32
  return %r : f32
}

//--- drop-repeated-function.mlir
// DROP-REPEATED-FUNCTION: %[[ONCE:.*]] = hlslres.saturate
// DROP-REPEATED-FUNCTION-NEXT: return %[[ONCE]]
func.func @f(%x: f32) -> f32 {
  %s = hlslres.saturate %x : f32
  %r = hlslres.saturate %s : f32
  return %r : f32
}

//--- no-drop-repeated-function.mlir
// The sign matters.
func.func @f(%x: f32) -> f32 {
  %s = arith.negf %x : f32
  %r = hlslres.saturate %s : f32
  return %r : f32
}

//--- spell-out-power.mlir
// SPELL-OUT-POWER: math.sqrt %arg0
func.func @f(%x: f32) -> f32 {
  %a = arith.constant 0.5 : f32
  %r = math.powf %x, %a fastmath<reassoc,nsz,arcp,contract,afn> : f32
  return %r : f32
}

//--- no-spell-out-power.mlir
// C's power of -0 is not its root.
func.func @f(%x: f32) -> f32 {
  %a = arith.constant 0.5 : f32
  %r = math.powf %x, %a : f32
  return %r : f32
}

//--- convert-bool.mlir
// CONVERT-BOOL: arith.uitofp %arg0 : i1 to f32
func.func @f(%c: i1) -> f32 {
  %s = arith.extui %c : i1 to i32
  %r = arith.sitofp %s : i32 to f32
  return %r : f32
}

//--- no-convert-bool.mlir
// True is -1 here.
func.func @f(%c: i1) -> f32 {
  %s = arith.extsi %c : i1 to i32
  %r = arith.sitofp %s : i32 to f32
  return %r : f32
}

//--- pass-on-nan.mlir
// PASS-ON-NAN: %[[NAN:.*]] = arith.constant 0x7FC00000
// PASS-ON-NAN: return %[[NAN]]
func.func @f(%x: f32) -> f32 {
  %a = arith.constant 0x7FC00000 : f32
  %r = arith.mulf %a, %x : f32
  return %r : f32
}

//--- no-pass-on-nan.mlir
func.func @f(%x: f32) -> f32 {
  %a = arith.constant 0x7F800000 : f32
  %r = arith.mulf %a, %x : f32
  return %r : f32
}

//--- multiply-by-zero.mlir
// MULTIPLY-BY-ZERO: %[[ZERO:.*]] = arith.constant 0.0
// MULTIPLY-BY-ZERO: return %[[ZERO]]
func.func @f(%x: f32) -> f32 {
  %a = arith.constant 0.0 : f32
  %r = arith.mulf %x, %a fastmath<reassoc,nsz,arcp,contract,afn> : f32
  return %r : f32
}

//--- no-multiply-by-zero.mlir
// One is precise, and the other is known to be NaN.
func.func @f(%x: f32) -> (f32, f32) {
  %a = arith.constant 0.0 : f32
  %infinity = arith.constant 0x7F800000 : f32
  %r = arith.mulf %x, %a : f32
  %s = arith.mulf %infinity, %a fastmath<reassoc,nsz,arcp,contract,afn> : f32
  return %r, %s : f32, f32
}
