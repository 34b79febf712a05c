// Shorter forms of comparisons, selects and conditions.
// RUN: split-file %s %t
// RUN: hlslres-opt %t/invert-comparison.mlir --hlslres-apply-pattern="label=invert-comparison expect=fire" | FileCheck %s --check-prefix=INVERT-COMPARISON
// RUN: hlslres-opt %t/no-invert-comparison.mlir --hlslres-apply-pattern="label=invert-comparison expect=decline"
// RUN: hlslres-opt %t/compare-bool.mlir --hlslres-apply-pattern="label=compare-bool expect=fire" | FileCheck %s --check-prefix=COMPARE-BOOL
// RUN: hlslres-opt %t/no-compare-bool.mlir --hlslres-apply-pattern="label=compare-bool expect=decline"
// RUN: hlslres-opt %t/compare-with-zero.mlir --hlslres-apply-pattern="label=compare-with-zero expect=fire" | FileCheck %s --check-prefix=COMPARE-WITH-ZERO
// RUN: hlslres-opt %t/no-compare-with-zero.mlir --hlslres-apply-pattern="label=compare-with-zero expect=decline"
// RUN: hlslres-opt %t/combine-bools.mlir --hlslres-apply-pattern="label=combine-bools expect=fire" | FileCheck %s --check-prefix=COMBINE-BOOLS
// RUN: hlslres-opt %t/no-combine-bools.mlir --hlslres-apply-pattern="label=combine-bools expect=decline"
// RUN: hlslres-opt %t/select-as-logic.mlir --hlslres-apply-pattern="label=select-as-logic expect=fire" | FileCheck %s --check-prefix=SELECT-AS-LOGIC
// RUN: hlslres-opt %t/no-select-as-logic.mlir --hlslres-apply-pattern="label=select-as-logic expect=decline"
// RUN: hlslres-opt %t/shorten-select.mlir --hlslres-apply-pattern="label=shorten-select expect=fire" | FileCheck %s --check-prefix=SHORTEN-SELECT
// RUN: hlslres-opt %t/no-shorten-select.mlir --hlslres-apply-pattern="label=shorten-select expect=decline"
// RUN: hlslres-opt %t/select-operand.mlir --hlslres-apply-pattern="label=select-operand expect=fire" | FileCheck %s --check-prefix=SELECT-OPERAND
// RUN: hlslres-opt %t/no-select-operand.mlir --hlslres-apply-pattern="label=select-operand expect=decline"
// RUN: hlslres-opt %t/compare-with-itself.mlir --hlslres-apply-pattern="label=compare-with-itself expect=fire" | FileCheck %s --check-prefix=COMPARE-WITH-ITSELF
// RUN: hlslres-opt %t/no-compare-with-itself.mlir --hlslres-apply-pattern="label=compare-with-itself expect=decline"
// RUN: hlslres-opt %t/fold-into-select.mlir --hlslres-apply-pattern="label=fold-into-select expect=fire" | FileCheck %s --check-prefix=FOLD-INTO-SELECT
// RUN: hlslres-opt %t/no-fold-into-select.mlir --hlslres-apply-pattern="label=fold-into-select expect=decline"
// RUN: hlslres-opt %t/swap-inverted-branch.mlir --hlslres-apply-pattern="label=swap-inverted-branch expect=fire" | FileCheck %s --check-prefix=SWAP-INVERTED-BRANCH
// RUN: hlslres-opt %t/no-swap-inverted-branch.mlir --hlslres-apply-pattern="label=swap-inverted-branch expect=decline"

//--- invert-comparison.mlir
// The opposite holds for NaN.
// INVERT-COMPARISON: arith.cmpf uge, %arg0, %arg1
func.func @f(%x: f32, %y: f32) -> i1 {
  %t = arith.constant true
  %s = arith.cmpf olt, %x, %y : f32
  %r = arith.xori %s, %t : i1
  return %r : i1
}

//--- no-invert-comparison.mlir
// It is no comparison.
func.func @f(%c: i1) -> i1 {
  %t = arith.constant true
  %r = arith.xori %c, %t : i1
  return %r : i1
}

//--- compare-bool.mlir
// COMPARE-BOOL: return %arg0
func.func @f(%c: i1) -> i1 {
  %a = arith.constant 0 : i32
  %s = arith.extui %c : i1 to i32
  %r = arith.cmpi ne, %s, %a : i32
  return %r : i1
}

//--- no-compare-bool.mlir
// No bool is 2.
func.func @f(%c: i1) -> i1 {
  %a = arith.constant 2 : i32
  %s = arith.extui %c : i1 to i32
  %r = arith.cmpi ne, %s, %a : i32
  return %r : i1
}

//--- compare-with-zero.mlir
// COMPARE-WITH-ZERO: arith.cmpi eq, %arg0, %c0_i32
func.func @f(%x: i32) -> i1 {
  %a = arith.constant 1 : i32
  %r = arith.cmpi ult, %x, %a : i32
  return %r : i1
}

//--- no-compare-with-zero.mlir
// It is signed.
func.func @f(%x: i32) -> i1 {
  %a = arith.constant 1 : i32
  %r = arith.cmpi slt, %x, %a : i32
  return %r : i1
}

//--- combine-bools.mlir
// COMBINE-BOOLS: arith.andi %arg0, %arg1 : i1
func.func @f(%c: i1, %d: i1) -> i32 {
  %a = arith.extui %c : i1 to i32
  %b = arith.extui %d : i1 to i32
  %r = arith.andi %a, %b : i32
  return %r : i32
}

//--- no-combine-bools.mlir
// One side is a word.
func.func @f(%c: i1, %x: i32) -> i32 {
  %a = arith.extui %c : i1 to i32
  %r = arith.andi %a, %x : i32
  return %r : i32
}

//--- select-as-logic.mlir
// SELECT-AS-LOGIC: arith.ori %arg0, %arg1
func.func @f(%c: i1, %d: i1) -> i1 {
  %t = arith.constant true
  %r = arith.select %c, %t, %d : i1
  return %r : i1
}

//--- no-select-as-logic.mlir
// It would take two operations.
func.func @f(%c: i1, %d: i1) -> i1 {
  %t = arith.constant true
  %r = arith.select %c, %d, %t : i1
  return %r : i1
}

//--- shorten-select.mlir
// SHORTEN-SELECT: arith.select %arg0, %arg2, %arg1
func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
  %t = arith.constant true
  %n = arith.xori %c, %t : i1
  %r = arith.select %n, %x, %y : i32
  return %r : i32
}

//--- no-shorten-select.mlir
// It is as short as can be.
func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = arith.select %c, %x, %y : i32
  return %r : i32
}

//--- select-operand.mlir
// One precise arm keeps the product precise.
// SELECT-OPERAND: %[[FACTOR:.*]] = arith.select %arg0, %arg2, %arg3
// SELECT-OPERAND: arith.mulf %arg1, %[[FACTOR]] : f32
func.func @f(%c: i1, %x: f32, %y: f32, %z: f32) -> f32 {
  %a = arith.mulf %x, %y fastmath<reassoc,nsz,arcp,contract,afn> : f32
  %b = arith.mulf %x, %z : f32
  %r = arith.select %c, %a, %b : f32
  return %r : f32
}

//--- no-select-operand.mlir
// The operations differ.
func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
  %a = arith.muli %x, %y : i32
  %b = arith.addi %x, %x : i32
  %r = arith.select %c, %a, %b : i32
  return %r : i32
}

//--- compare-with-itself.mlir
// COMPARE-WITH-ITSELF: arith.cmpf uno
func.func @f(%x: f32) -> i1 {
  %r = arith.cmpf une, %x, %x : f32
  return %r : i1
}

//--- no-compare-with-itself.mlir
// There are two values.
func.func @f(%x: f32, %y: f32) -> i1 {
  %r = arith.cmpf une, %x, %y : f32
  return %r : i1
}

//--- fold-into-select.mlir
// FOLD-INTO-SELECT: %[[TWO:.*]] = arith.sitofp %c2_i32
// FOLD-INTO-SELECT: %[[SEVEN:.*]] = arith.sitofp %c7_i32
// FOLD-INTO-SELECT: arith.select %arg0, %[[TWO]], %[[SEVEN]]
func.func @f(%c: i1) -> f32 {
  %a = arith.constant 2 : i32
  %b = arith.constant 7 : i32
  %s = arith.select %c, %a, %b : i32
  %r = arith.sitofp %s : i32 to f32
  return %r : f32
}

//--- no-fold-into-select.mlir
// One arm is no constant.
func.func @f(%c: i1, %x: i32) -> f32 {
  %a = arith.constant 2 : i32
  %s = arith.select %c, %a, %x : i32
  %r = arith.sitofp %s : i32 to f32
  return %r : f32
}

//--- swap-inverted-branch.mlir
// SWAP-INVERTED-BRANCH: cf.cond_br %arg0, ^bb2, ^bb1 {hlslres.branch_hint
func.func @f(%c: i1) {
  %t = arith.constant true
  %n = arith.xori %c, %t : i1
  cf.cond_br %n, ^then, ^end {hlslres.branch_hint = #hlslres.branch_hint<branch>}
^then:
  cf.br ^end
^end:
  return
}

//--- no-swap-inverted-branch.mlir
// The condition is plain.
func.func @f(%c: i1) {
  cf.cond_br %c, ^then, ^end
^then:
  cf.br ^end
^end:
  return
}
