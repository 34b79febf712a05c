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
