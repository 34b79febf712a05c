// RUN: hlslres-opt --dxil-remove-undef %s | FileCheck %s

// CHECK: [[FALSE:%.+]] = arith.constant false
// CHECK: [[POISON:%.+]] = ub.poison : i1
// CHECK: [[ZEROS:%.+]] = arith.constant dense<0.000000e+00> : vector<2xf32>
// CHECK: vector.insert %arg0, [[ZEROS]]
// CHECK: cf.cond_br [[FALSE]], ^bb1([[POISON]] : i1), ^bb1([[POISON]] : i1)
func.func @condition_and_lanes(%x: f32) -> vector<2xf32> {
  %bit = ub.poison : i1
  %lanes = ub.poison : vector<2xf32>
  %0 = vector.insert %x, %lanes[0] : f32 into vector<2xf32>
  cf.cond_br %bit, ^next(%bit : i1), ^next(%bit : i1)
^next(%passed: i1):
  return %0 : vector<2xf32>
}
