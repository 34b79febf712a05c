// Shorter forms of integer arithmetic.
// RUN: split-file %s %t
// RUN: hlslres-opt %t/drop-mask.mlir --hlslres-apply-pattern="label=drop-mask expect=fire" | FileCheck %s --check-prefix=DROP-MASK
// RUN: hlslres-opt %t/no-drop-mask.mlir --hlslres-apply-pattern="label=drop-mask expect=decline"
// RUN: hlslres-opt %t/gather-integers.mlir --hlslres-apply-pattern="label=gather-integers expect=fire" | FileCheck %s --check-prefix=GATHER-INTEGERS
// RUN: hlslres-opt %t/no-gather-integers.mlir --hlslres-apply-pattern="label=gather-integers expect=decline"
// RUN: hlslres-opt %t/add-negated.mlir --hlslres-apply-pattern="label=add-negated expect=fire" | FileCheck %s --check-prefix=ADD-NEGATED
// RUN: hlslres-opt %t/no-add-negated.mlir --hlslres-apply-pattern="label=add-negated expect=decline"
// RUN: hlslres-opt %t/use-power-of-two.mlir --hlslres-apply-pattern="label=use-power-of-two expect=fire" | FileCheck %s --check-prefix=USE-POWER-OF-TWO
// RUN: hlslres-opt %t/no-use-power-of-two.mlir --hlslres-apply-pattern="label=use-power-of-two expect=decline"
// RUN: hlslres-opt %t/move-constant-out.mlir --hlslres-apply-pattern="label=move-constant-out expect=fire" | FileCheck %s --check-prefix=MOVE-CONSTANT-OUT
// RUN: hlslres-opt %t/no-move-constant-out.mlir --hlslres-apply-pattern="label=move-constant-out expect=decline"
// RUN: hlslres-opt %t/narrow-arithmetic.mlir --hlslres-apply-pattern="label=narrow-arithmetic expect=fire" | FileCheck %s --check-prefix=NARROW-ARITHMETIC
// RUN: hlslres-opt %t/no-narrow-arithmetic.mlir --hlslres-apply-pattern="label=narrow-arithmetic expect=decline"
// RUN: hlslres-opt %t/join-bitcasts.mlir --hlslres-apply-pattern="label=join-bitcasts expect=fire" | FileCheck %s --check-prefix=JOIN-BITCASTS
// RUN: hlslres-opt %t/no-join-bitcasts.mlir --hlslres-apply-pattern="label=join-bitcasts expect=decline"
// RUN: hlslres-opt %t/retype-raw-access.mlir --hlslres-apply-pattern="label=retype-raw-access expect=fire" | FileCheck %s --check-prefix=RETYPE-RAW-ACCESS
// RUN: hlslres-opt %t/no-retype-raw-access.mlir --hlslres-apply-pattern="label=retype-raw-access expect=decline"

//--- drop-mask.mlir
// DROP-MASK: %[[BYTE:.*]] = arith.shrui
// DROP-MASK-NEXT: return %[[BYTE]]
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 24 : i32
  %b = arith.constant 255 : i32
  %s = arith.shrui %x, %a : i32
  %r = arith.andi %s, %b : i32
  return %r : i32
}

//--- no-drop-mask.mlir
// The sign would fill the upper bits.
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 24 : i32
  %b = arith.constant 255 : i32
  %s = arith.shrsi %x, %a : i32
  %r = arith.andi %s, %b : i32
  return %r : i32
}

//--- gather-integers.mlir
// GATHER-INTEGERS: %[[MOST:.*]] = arith.constant 31
// GATHER-INTEGERS: arith.shrsi %arg0, %[[MOST]]
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 20 : i32
  %s = arith.shrsi %x, %a : i32
  %r = arith.shrsi %s, %a : i32
  return %r : i32
}

//--- no-gather-integers.mlir
// The shifts differ in kind.
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 20 : i32
  %s = arith.shrsi %x, %a : i32
  %r = arith.shrui %s, %a : i32
  return %r : i32
}

//--- add-negated.mlir
// ADD-NEGATED: arith.subi %arg0, %arg1
func.func @f(%x: i32, %y: i32) -> i32 {
  %a = arith.constant 0 : i32
  %s = arith.subi %a, %y : i32
  %r = arith.addi %x, %s : i32
  return %r : i32
}

//--- no-add-negated.mlir
// It is no negation.
func.func @f(%x: i32, %y: i32) -> i32 {
  %a = arith.constant 1 : i32
  %s = arith.subi %a, %y : i32
  %r = arith.addi %x, %s : i32
  return %r : i32
}

//--- use-power-of-two.mlir
// USE-POWER-OF-TWO: arith.andi %arg0, %c7_i32
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 8 : i32
  %r = arith.remui %x, %a : i32
  return %r : i32
}

//--- no-use-power-of-two.mlir
// A signed division rounds towards zero.
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 8 : i32
  %r = arith.divsi %x, %a : i32
  return %r : i32
}

//--- move-constant-out.mlir
// MOVE-CONSTANT-OUT: %[[SUM:.*]] = arith.addi %arg0, %arg1
// MOVE-CONSTANT-OUT: arith.addi %[[SUM]], %c5_i32
func.func @f(%x: i32, %y: i32) -> i32 {
  %a = arith.constant 5 : i32
  %s = arith.addi %x, %a : i32
  %r = arith.addi %s, %y : i32
  return %r : i32
}

//--- no-move-constant-out.mlir
// The inner sum is needed anyway.
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 5 : i32
  %s = arith.addi %x, %a : i32
  %r = arith.addi %s, %s : i32
  return %r : i32
}

//--- narrow-arithmetic.mlir
// NARROW-ARITHMETIC: %[[PRODUCT:.*]] = arith.muli {{.*}} : i32
// NARROW-ARITHMETIC: return %[[PRODUCT]]
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 3 : i64
  %w = arith.extui %x : i32 to i64
  %s = arith.muli %w, %a : i64
  %r = arith.trunci %s : i64 to i32
  return %r : i32
}

//--- no-narrow-arithmetic.mlir
// A quotient depends on the upper bits.
func.func @f(%x: i32) -> i32 {
  %a = arith.constant 3 : i64
  %w = arith.extsi %x : i32 to i64
  %s = arith.divui %w, %a : i64
  %r = arith.trunci %s : i64 to i32
  return %r : i32
}

//--- join-bitcasts.mlir
// JOIN-BITCASTS: return %arg0
func.func @f(%x: i32) -> i32 {
  %s = arith.bitcast %x : i32 to f32
  %r = arith.bitcast %s : f32 to i32
  return %r : i32
}

//--- no-join-bitcasts.mlir
// There is one.
func.func @f(%x: f32) -> i32 {
  %r = arith.bitcast %x : f32 to i32
  return %r : i32
}

//--- retype-raw-access.mlir
// RETYPE-RAW-ACCESS: hlslres.buffer.load {{.*}} -> f32
func.func @f(%b: !hlslres.raw_buffer<writable>) -> f32 {
  %s = hlslres.buffer.load %b[0] : !hlslres.raw_buffer<writable> -> i32
  %r = arith.bitcast %s : i32 to f32
  return %r : f32
}

//--- no-retype-raw-access.mlir
// The word is used too.
func.func @f(%b: !hlslres.raw_buffer<writable>) -> i32 {
  %r = hlslres.buffer.load %b[0] : !hlslres.raw_buffer<writable> -> i32
  %s = arith.bitcast %r : i32 to f32
  return %r : i32
}
