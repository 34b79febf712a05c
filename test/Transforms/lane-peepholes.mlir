// Lanes are followed through the operations that only move them.
// RUN: split-file %s %t
// RUN: hlslres-opt %t/forward-lane.mlir --hlslres-apply-pattern="label=forward-lane expect=fire" | FileCheck %s --check-prefix=FORWARD-LANE
// RUN: hlslres-opt %t/no-forward-lane.mlir --hlslres-apply-pattern="label=forward-lane expect=decline"
// RUN: hlslres-opt %t/rebuild-vector.mlir --hlslres-apply-pattern="label=rebuild-vector expect=fire" | FileCheck %s --check-prefix=REBUILD-VECTOR
// RUN: hlslres-opt %t/no-rebuild-vector.mlir --hlslres-apply-pattern="label=rebuild-vector expect=decline"
// RUN: hlslres-opt %t/narrow-to-lane.mlir --hlslres-apply-pattern="label=narrow-to-lane expect=fire" | FileCheck %s --check-prefix=NARROW-TO-LANE
// RUN: hlslres-opt %t/no-narrow-to-lane.mlir --hlslres-apply-pattern="label=narrow-to-lane expect=decline"

//--- forward-lane.mlir
// FORWARD-LANE: return %arg1
func.func @f(%v: vector<2xf32>, %x: f32) -> f32 {
  %a = vector.insert %x, %v [0] : f32 into vector<2xf32>
  %b = vector.shuffle %a, %a [1, 0] : vector<2xf32>, vector<2xf32>
  %r = vector.extract %b[1] : f32 from vector<2xf32>
  return %r : f32
}

//--- no-forward-lane.mlir
// The lane that is replaced is not known.
func.func @f(%v: vector<2xf32>, %x: f32, %i: index) -> f32 {
  %a = vector.insert %x, %v [%i] : f32 into vector<2xf32>
  %r = vector.extract %a[1] : f32 from vector<2xf32>
  return %r : f32
}

//--- rebuild-vector.mlir
// REBUILD-VECTOR: return %arg0
func.func @f(%v: vector<2xf32>) -> vector<2xf32> {
  %a = vector.shuffle %v, %v [1, 0] : vector<2xf32>, vector<2xf32>
  %r = vector.shuffle %a, %a [1, 0] : vector<2xf32>, vector<2xf32>
  return %r : vector<2xf32>
}

//--- no-rebuild-vector.mlir
// It is one shuffle already.
func.func @f(%v: vector<2xf32>) -> vector<2xf32> {
  %r = vector.shuffle %v, %v [1, 0] : vector<2xf32>, vector<2xf32>
  return %r : vector<2xf32>
}

//--- narrow-to-lane.mlir
// NARROW-TO-LANE: %[[LANE:.*]] = vector.extract %arg0[1]
// NARROW-TO-LANE: math.sin %[[LANE]] : f32
func.func @f(%v: vector<2xf32>) -> f32 {
  %a = math.sin %v : vector<2xf32>
  %r = vector.extract %a[1] : f32 from vector<2xf32>
  return %r : f32
}

//--- no-narrow-to-lane.mlir
// It would move a derivative.
func.func @f(%v: vector<2xf32>) -> f32 {
  %a = hlslres.derivative x %v : vector<2xf32>
  %r = vector.extract %a[1] : f32 from vector<2xf32>
  return %r : f32
}
