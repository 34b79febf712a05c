// RUN: hlslres-opt --dxil-flatten-variables --split-input-file --verify-diagnostics %s | FileCheck %s

// Dimensions fold into one index; constant steps fold into one addend.
// CHECK: hlslres.global "private" groupshared @grid : !hlslres.array<60 x f32>
// CHECK: [[ROW:%.+]] = arith.muli %arg0, %c4_i32
// CHECK: [[CELL:%.+]] = arith.muli [[ROW]], %c5_i32
// CHECK: [[SUM:%.+]] = arith.addi [[CELL]], %arg1
// CHECK: [[AT:%.+]] = arith.addi [[SUM]], %c10_i32
// CHECK: hlslres.load %{{.*}}[[[AT]]]
// CHECK: hlslres.load %{{.*}}[59]
!Grid = !hlslres.array<3 x !hlslres.array<4 x !hlslres.array<5 x f32>>>
hlslres.global "private" groupshared @grid : !Grid
func.func @dimensions(%i: i32, %k: i32) -> (f32, f32) {
  %grid = hlslres.address_of @grid : !hlslres.ref<!Grid, groupshared>
  %0 = hlslres.load %grid[%i, 2, %k] : !hlslres.ref<!Grid, groupshared> -> f32
  %1 = hlslres.load %grid[2, 3, 4] : !hlslres.ref<!Grid, groupshared> -> f32
  return %0, %1 : f32, f32
}

// -----

// Members and lanes get an array each, with their share of the initial value.
// CHECK-NOT: @lights.0
// CHECK: @lights.1.0 : !hlslres.array<2 x f32> = [1.000000e+00 : f32, #hlslres.zero]
// CHECK: @lights.1.1 : !hlslres.array<2 x f32> = [2.000000e+00 : f32, #hlslres.zero]
// CHECK-NOT: hlslres.store
// CHECK-COUNT-2: hlslres.load %{{.*}}[%arg0]
// CHECK: vector.from_elements
!Lights = !hlslres.array<2 x !hlslres.struct<"Light" {unread: i32, at: vector<2xf32>}>>
hlslres.global "private" static @lights : !Lights
    = [[7 : i32, dense<[1.0, 2.0]> : vector<2xf32>], #hlslres.zero]
func.func @members(%i: i32) -> vector<2xf32> {
  %lights = hlslres.address_of @lights : !hlslres.ref<!Lights, static>
  hlslres.store %i, %lights[%i, 0] : i32, !hlslres.ref<!Lights, static>
  %0 = hlslres.load %lights[%i, 1] : !hlslres.ref<!Lights, static> -> vector<2xf32>
  return %0 : vector<2xf32>
}

// -----

// CHECK-LABEL: @variable_lane
// CHECK-NEXT: hlslres.variable : !hlslres.ref<!hlslres.array<6 x f32>>
// CHECK: hlslres.store {{.*}}[3]
// CHECK: hlslres.store {{.*}}[5]
!Matrix = !hlslres.ref<!hlslres.matrix<3, 2, f32, column_major>>
func.func @variable_lane(%column: vector<3xf32>, %i: i32) -> f32 {
  %matrix = hlslres.variable : !Matrix
  hlslres.store %column, %matrix[1] : vector<3xf32>, !Matrix
  %0 = hlslres.load %matrix[1, %i] : !Matrix -> f32
  return %0 : f32
}

// -----

// CHECK-LABEL: @escapes
// CHECK-NEXT: hlslres.variable : !hlslres.ref<vector<2xf32>>
func.func private @fill(!hlslres.ref<vector<2xf32>>)
func.func @escapes() {
  %pair = hlslres.variable : !hlslres.ref<vector<2xf32>>
  call @fill(%pair) : (!hlslres.ref<vector<2xf32>>) -> ()
  return
}

// -----

// CHECK-NOT: @kept
// CHECK-LABEL: func.func @stored_handle
// CHECK-NOT: hlslres.store
hlslres.resource @Data : !hlslres.raw_buffer register <0>
hlslres.global static @kept : !hlslres.raw_buffer
hlslres.entry_point compute @stored_handle threads [1, 1, 1]
func.func @stored_handle() {
  %data = hlslres.handle_from_binding @Data : !hlslres.raw_buffer
  %kept = hlslres.address_of @kept : !hlslres.ref<!hlslres.raw_buffer, static>
  hlslres.store volatile %data, %kept[] : !hlslres.raw_buffer, !hlslres.ref<!hlslres.raw_buffer, static>
  return
}

// -----

!Huge = !hlslres.ref<!hlslres.array<4000000000 x !hlslres.array<4000000000 x f32>>>
func.func @too_large(%i: i32) -> f32 {
  // expected-error @below {{the variable is too large for DXIL}}
  %huge = hlslres.variable : !Huge
  %0 = hlslres.load %huge[%i, %i] : !Huge -> f32
  return %0 : f32
}
