// RUN: split-file %s %t
// RUN: hlslres-opt %t/narrow.mlir --hlslres-apply-pattern="label=widen-operation expect=fire" | FileCheck %s --check-prefix=ALONE
// RUN: hlslres-opt %t/narrow.mlir --hlslres-apply-pattern="label=widen-block-arguments expect=fire" | FileCheck %s --check-prefix=BLOCK
// RUN: hlslres-opt %t/narrow.mlir --hlslres-widen-integers | FileCheck %s --implicit-check-not=i8 --implicit-check-not='i2{{$}}'
// RUN: hlslres-opt %t/native.mlir --hlslres-apply-pattern="label=widen-operation expect=decline"
// RUN: hlslres-opt %t/native.mlir --hlslres-apply-pattern="label=widen-block-arguments expect=decline"
// RUN: hlslres-opt %t/too-wide.mlir --hlslres-widen-integers --verify-diagnostics

//--- narrow.mlir
// CHECK: @bytes : !hlslres.array<2 x i32> = [255 : i32, 1 : i32]
hlslres.global static @bytes : !hlslres.array<2 x i8> = [-1 : i8, 1 : i8]

// ALONE: arith.addi %arg0, %arg0 : i32
// CHECK-LABEL: @signed_division
// CHECK: %[[SUM:.*]] = arith.addi %arg0, %arg0 : i32
// CHECK: %[[HIGH:.*]] = arith.shli %[[SUM]], %c24_i32
// CHECK: %[[SIGNED:.*]] = arith.shrsi %[[HIGH]], %c24_i32
// CHECK: %[[QUOTIENT:.*]] = arith.divsi %[[SIGNED]], %c-3_i32
// CHECK: arith.andi %[[QUOTIENT]], %c255_i32
func.func @signed_division(%x: i32) -> i32 {
  %byte = arith.trunci %x : i32 to i8
  %sum = arith.addi %byte, %byte overflow<nsw> : i8
  %divisor = arith.constant -3 : i8
  %quotient = arith.divsi %sum, %divisor : i8
  %0 = arith.extui %quotient : i8 to i32
  return %0 : i32
}

// BLOCK-LABEL: @narrow_switch
// BLOCK: ^bb1(%{{.*}}: i32):
// CHECK-LABEL: @narrow_switch
// CHECK: %[[LOW:.*]] = arith.andi %{{.*}}, %c3_i32
// CHECK: cf.switch %[[LOW]] : i32
// CHECK: 3: ^bb
func.func @narrow_switch(%c: i1, %x: i32, %y: i32) -> i32 {
  %a = arith.trunci %x : i32 to i2
  %b = arith.trunci %y : i32 to i2
  cf.cond_br %c, ^join(%a : i2), ^join(%b : i2)
^join(%low: i2):
  cf.switch %low : i2, [default: ^end(%x : i32), -1: ^end(%y : i32)]
^end(%result: i32):
  return %result : i32
}

// CHECK-LABEL: @load_byte
// CHECK: hlslres.load {{.*}} -> i32
func.func @load_byte(%i: i32) -> f32 {
  %bytes = hlslres.address_of @bytes : !hlslres.ref<!hlslres.array<2 x i8>, static>
  %byte = hlslres.load %bytes[%i] : !hlslres.ref<!hlslres.array<2 x i8>, static> -> i8
  %0 = arith.sitofp %byte : i8 to f32
  return %0 : f32
}

//--- native.mlir
func.func @native(%x: i64, %c: i1) -> i32 {
  %both = arith.andi %c, %c : i1
  %word = arith.trunci %x : i64 to i32
  cf.br ^next(%word : i32)
^next(%result: i32):
  return %result : i32
}

//--- too-wide.mlir
hlslres.entry_point pixel @main
func.func @main() {
  %lane = hlslres.system_value lane_index : i32
  // expected-error @below {{'arith.extui' needs an integer width that shaders lack}}
  %huge = arith.extui %lane : i32 to i128
  %square = arith.muli %huge, %huge : i128
  %less = arith.cmpi ult, %square, %huge : i128
  hlslres.discard %less
  return
}
