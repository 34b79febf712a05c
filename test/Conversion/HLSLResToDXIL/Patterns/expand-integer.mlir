// RUN: split-file %s %t
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-expand-integer expect=fire" %t/fire.mlir | FileCheck %s
// RUN: hlslres-opt --hlslres-apply-pattern="label=dxil-expand-integer expect=decline" %t/decline.mlir

// CHECK: [[NEGATED:%.+]] = arith.subi %c0_i32, %arg0
// CHECK: arith.maxsi %arg0, [[NEGATED]]

//--- fire.mlir
func.func @f(%a: i32) -> i32 {
  %0 = math.absi %a : i32
  return %0 : i32
}

//--- decline.mlir
// It is not scalarized.
func.func @f(%a: vector<2xi32>) -> vector<2xi32> {
  %0 = math.absi %a : vector<2xi32>
  return %0 : vector<2xi32>
}
