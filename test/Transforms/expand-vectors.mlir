// RUN: split-file %s %t
// RUN: hlslres-opt %t/fire.mlir --hlslres-apply-pattern="label=expand-lane-move expect=fire" | FileCheck %s --check-prefix=MOVE
// RUN: hlslres-opt %t/fire.mlir --hlslres-apply-pattern="label=expand-lane-arithmetic expect=fire" | FileCheck %s --check-prefix=COMBINE
// RUN: hlslres-opt %t/fire.mlir --hlslres-expand-vectors | FileCheck %s --check-prefixes=MOVE,COMBINE
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=expand-lane-move expect=decline"
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=expand-lane-arithmetic expect=decline"
// RUN: not hlslres-opt %t/decline.mlir --hlslres-expand-vectors --hlslres-lower-to-cfg 2>&1 | FileCheck %s --check-prefix=LARGE

//--- fire.mlir
// MOVE-LABEL: @transpose
// MOVE: vector.from_elements %arg0, %arg0, %arg1, %arg1 : vector<2x2xf32>
func.func @transpose(%a: f32, %b: f32) -> vector<2x2xf32> {
  %0 = vector.from_elements %a, %b, %a, %b : vector<2x2xf32>
  %1 = vector.transpose %0, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  return %1 : vector<2x2xf32>
}

// COMBINE-LABEL: @masked_product
// COMBINE: arith.constant 1.0
// COMBINE: arith.mulf
// COMBINE: arith.select %{{.*}}, %{{.*}}, %{{.*}} : f32
// COMBINE-NOT: vector.mask
func.func @masked_product(%v: vector<2xf32>, %mask: vector<2xi1>) -> f32 {
  %0 = vector.mask %mask { vector.reduction <mul>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f32
  return %0 : f32
}

// COMBINE-LABEL: @nothing_masked
// COMBINE: arith.select %arg0, %arg1, %arg2
func.func @nothing_masked(%mask: vector<2xi1>, %a: vector<2xf32>, %b: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.mask %mask, %b { vector.yield %a : vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  return %0 : vector<2xf32>
}

//--- decline.mlir
func.func @targets_have_these(%v: vector<2xf32>, %m: vector<2x2xf32>) -> (f32, f32, vector<2xf32>) {
  %0 = vector.reduction <add>, %v : vector<2xf32> into f32
  %1 = vector.extract %m[1, 1] : f32 from vector<2x2xf32>
  %2 = vector.broadcast %0 : f32 to vector<2xf32>
  return %0, %1, %2 : f32, f32, vector<2xf32>
}

func.func @scalable() -> vector<[4]xindex> {
  %0 = vector.step : vector<[4]xindex>
  return %0 : vector<[4]xindex>
}

// LARGE: error: 'vector<4096x4096xf32>' has more than 4096 components
func.func @too_large(%v: vector<4096xf32>) -> vector<4096x4096xf32> {
  %0 = vector.outerproduct %v, %v : vector<4096xf32>, vector<4096xf32>
  return %0 : vector<4096x4096xf32>
}
