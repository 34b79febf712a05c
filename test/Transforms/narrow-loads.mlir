// RUN: hlslres-opt %s --hlslres-narrow-loads | FileCheck %s

!Points = !hlslres.structured_buffer<vector<4xf32>>
!Texels = !hlslres.typed_buffer<vector<4xf32>>

// A lane is followed through arithmetic and around the loop.
// CHECK-LABEL: @sum
// CHECK: ^bb1({{.*}}):
// CHECK-NEXT: %[[X:.*]] = hlslres.buffer.load %arg0[%arg1, 0] {{.*}} -> f32
// CHECK-NEXT: %[[Y:.*]] = arith.constant 0.0
// CHECK-NEXT: %[[Z:.*]] = hlslres.buffer.load %arg0[%arg1, 2] {{.*}} -> f32
// CHECK-NEXT: %[[W:.*]] = arith.constant 0.0
// CHECK-NEXT: vector.from_elements %[[X]], %[[Y]], %[[Z]], %[[W]]
func.func @sum(%points: !Points, %i: i32, %again: i1, %start: vector<4xf32>) -> vector<2xf32> {
  cf.br ^loop(%start : vector<4xf32>)
^loop(%sum: vector<4xf32>):
  %point = hlslres.buffer.load %points[%i] : !Points -> vector<4xf32>
  %next = arith.addf %sum, %point : vector<4xf32>
  cf.cond_br %again, ^loop(%next : vector<4xf32>), ^end
^end:
  %xz = vector.shuffle %sum, %sum [0, 2] : vector<4xf32>, vector<4xf32>
  return %xz : vector<2xf32>
}

// Before a loop, needed in full, volatile, typed, and after a loop.
// CHECK-LABEL: @whole
// CHECK-COUNT-5: hlslres.buffer.load {{.*}} -> vector<4xf32>
func.func @whole(%points: !Points, %texels: !Texels, %i: i32, %again: i1) -> (f32, f32, f32, f32, f32) {
  %before = hlslres.buffer.load %points[0] : !Points -> vector<4xf32>
  cf.br ^loop
^loop:
  %any = hlslres.buffer.load %points[1] : !Points -> vector<4xf32>
  %watched = hlslres.buffer.load volatile %points[2] : !Points -> vector<4xf32>
  %texel = hlslres.buffer.load %texels[3] : !Texels -> vector<4xf32>
  cf.cond_br %again, ^loop, ^end
^end:
  %after = hlslres.buffer.load %points[4] : !Points -> vector<4xf32>
  %lane = arith.index_castui %i : i32 to index
  %0 = vector.extract %before[0] : f32 from vector<4xf32>
  %1 = vector.extract %any[%lane] : f32 from vector<4xf32>
  %2 = vector.extract %watched[0] : f32 from vector<4xf32>
  %3 = vector.extract %texel[0] : f32 from vector<4xf32>
  %4 = vector.extract %after[0] : f32 from vector<4xf32>
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}
