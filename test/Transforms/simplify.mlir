// RUN: hlslres-opt %s --split-input-file --hlslres-lower-to-cfg --hlslres-simplify --verify-diagnostics | FileCheck %s

// Once the loop is cut off, its counter would be defined by itself.
// CHECK-LABEL: @loop_cut_off
// CHECK-NEXT: return %arg0
func.func @loop_cut_off(%x: i32) -> i32 {
  %true = arith.constant true
  %one = arith.constant 1 : i32
  cf.cond_br %true, ^end(%x : i32), ^loop(%x : i32)
^loop(%count: i32):
  %next = arith.addi %count, %one : i32
  %again = arith.cmpi slt, %next, %x : i32
  cf.cond_br %again, ^loop(%next : i32), ^end(%next : i32)
^end(%result: i32):
  return %result : i32
}

// CHECK-LABEL: @poison_lane
// CHECK-NEXT: %[[SAME:.*]] = arith.constant dense<[1, 2]>
// CHECK-NEXT: return %[[SAME]]
func.func @poison_lane() -> vector<2xi32> {
  %lanes = arith.constant dense<[1, 2]> : vector<2xi32>
  %poison = ub.poison : i32
  %result = vector.insert %poison, %lanes [0] : i32 into vector<2xi32>
  return %result : vector<2xi32>
}

// -----

func.func @case_twice(%x: i32) {
  // expected-error @below {{has the case 3 twice}}
  cf.switch %x : i32, [default: ^end, 3: ^end, 3: ^end]
^end:
  return
}

// -----

// CHECK-LABEL: @known_in_its_case
// CHECK: cf.switch
// CHECK-NOT: cf.switch
// CHECK: return %arg1
// CHECK-NOT: return %arg2
func.func @known_in_its_case(%x: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %x : i32, [default: ^other, 1: ^one]
^one:
  cf.switch %x : i32, [default: ^wrong, 1: ^right]
^right:
  return %a : i32
^wrong:
  return %b : i32
^other:
  return %x : i32
}

// -----

// Two arguments that only feed each other go; a third, in a cycle with the
// counter that the exit needs, stays.
// CHECK-LABEL: @dead_cycle
// CHECK: ^bb1(%{{[0-9]+}}: i32, %{{[0-9]+}}: i32):
// CHECK-NOT: arith.muli
func.func @dead_cycle(%x: i32, %y: i32) {
  cf.br ^loop(%x, %y, %x, %y : i32, i32, i32, i32)
^loop(%a: i32, %b: i32, %step: i32, %count: i32):
  %product = arith.muli %a, %count : i32
  %longer = arith.xori %step, %count : i32
  %next = arith.addi %count, %step : i32
  %again = arith.cmpi ult, %count, %x : i32
  hlslres.discard %again
  cf.cond_br %again, ^loop(%b, %product, %longer, %next : i32, i32, i32, i32), ^end
^end:
  return
}

// -----

// A dead argument of one block is passed to one of a later block.
// CHECK-LABEL: @dead_arguments_in_turn
// CHECK-NOT: i64
// CHECK: return
func.func @dead_arguments_in_turn() {
  %first = arith.constant 1 : i64
  %second = arith.constant 2 : i64
  cf.br ^outer(%first : i64)
^outer(%kept: i64):
  %enters = func.call @again() : () -> i1
  cf.cond_br %enters, ^inner(%kept : i64), ^end
^inner(%passed: i64):
  %stays = func.call @again() : () -> i1
  %chosen = arith.select %stays, %passed, %second : i64
  cf.cond_br %stays, ^inner(%second : i64), ^outer(%chosen : i64)
^end:
  return
}
func.func private @again() -> i1
