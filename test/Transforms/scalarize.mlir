// RUN: split-file %s %t
// RUN: hlslres-opt %t/fire.mlir --hlslres-apply-pattern="label=scalarize-elementwise expect=fire" | FileCheck %s --check-prefix=EACH
// RUN: hlslres-opt %t/fire.mlir --hlslres-apply-pattern="label=scalarize-lane-move expect=fire" | FileCheck %s --check-prefix=MOVE
// RUN: hlslres-opt %t/fire.mlir --hlslres-apply-pattern="label=scalarize-vector-arithmetic expect=fire" | FileCheck %s --check-prefix=REDUCE
// RUN: hlslres-opt %t/fire.mlir --hlslres-apply-pattern="label=scalarize-variable-access expect=fire" | FileCheck %s --check-prefix=ACCESS
// RUN: hlslres-opt %t/fire.mlir --hlslres-apply-pattern="label=scalarize-block-arguments expect=fire" | FileCheck %s --check-prefix=BLOCK
// RUN: hlslres-opt %t/fire.mlir --hlslres-scalarize | FileCheck %s --check-prefixes=EACH,MOVE,REDUCE,ACCESS,BLOCK
// RUN: hlslres-opt %t/lengths.mlir --hlslres-scalarize=keep-short-vectors | FileCheck %s --check-prefix=SHORT
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=scalarize-elementwise expect=decline"
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=scalarize-lane-move expect=decline"
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=scalarize-vector-arithmetic expect=decline"
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=scalarize-variable-access expect=decline"
// RUN: hlslres-opt %t/decline.mlir --hlslres-apply-pattern="label=scalarize-block-arguments expect=decline"

//--- fire.mlir
// EACH-LABEL: @elementwise
// EACH-COUNT-2: hlslres.wave.read_lane %{{.*}}, %arg1 : f32
func.func @elementwise(%v: vector<2xf32>, %lane: i32) -> vector<2xf32> {
  %0 = hlslres.wave.read_lane %v, %lane : vector<2xf32>
  return %0 : vector<2xf32>
}

// MOVE-LABEL: @moves
// MOVE: %[[IS_ONE:.*]] = arith.cmpi eq, %arg1, %c1_i32
// MOVE: arith.select %[[IS_ONE]]
// MOVE: hlslres.make_double
func.func @moves(%v: vector<2xi32>, %i: i32) -> (i32, vector<1xf64>) {
  %position = arith.index_castui %i : i32 to index
  %0 = vector.extract %v[%position] : i32 from vector<2xi32>
  %1 = vector.bitcast %v : vector<2xi32> to vector<1xf64>
  return %0, %1 : i32, vector<1xf64>
}

// REDUCE-LABEL: @reduce
// REDUCE-COUNT-2: arith.maxui
func.func @reduce(%v: vector<3xi32>) -> i32 {
  %0 = vector.reduction <maxui>, %v : vector<3xi32> into i32
  return %0 : i32
}

// ACCESS-LABEL: @access
// ACCESS: hlslres.store %{{.*}}, %arg0[0] : f32
// ACCESS: hlslres.store %{{.*}}, %arg0[1] : f32
func.func @access(%ref: !hlslres.ref<vector<2xf32>>, %v: vector<2xf32>) {
  hlslres.store %v, %ref[] : vector<2xf32>, !hlslres.ref<vector<2xf32>>
  return
}

// BLOCK-LABEL: @join
// BLOCK: ^bb1(%{{.*}}: f32, %{{.*}}: f32):
func.func @join(%c: i1, %a: vector<2xf32>, %b: vector<2xf32>) -> vector<2xf32> {
  cf.cond_br %c, ^join(%a : vector<2xf32>), ^join(%b : vector<2xf32>)
^join(%v: vector<2xf32>):
  return %v : vector<2xf32>
}

//--- lengths.mlir
// SHORT: @long : !hlslres.array<5 x i32> = [1 : i32, 2 : i32, 3 : i32, 4 : i32, 5 : i32]
hlslres.global static @long : vector<5xi32> = dense<[1, 2, 3, 4, 5]> : vector<5xi32>

// SHORT-COUNT-2: arith.muli %{{.*}} : i32
// SHORT-NOT: arith.muli
// SHORT: arith.addi %{{.*}} : vector<2xi32>
func.func @lengths() -> vector<2xi32> {
  %ref = hlslres.address_of @long : !hlslres.ref<vector<5xi32>, static>
  %long = hlslres.load %ref[] : !hlslres.ref<vector<5xi32>, static> -> vector<5xi32>
  %squares = arith.muli %long, %long : vector<5xi32>
  %short = vector.shuffle %squares, %squares [4, 0] : vector<5xi32>, vector<5xi32>
  %sum = arith.addi %short, %short : vector<2xi32>
  return %sum : vector<2xi32>
}

//--- decline.mlir
func.func @at_the_edges(%buffer: !hlslres.typed_buffer<vector<3xf32>>, %ref: !hlslres.ref<f32>) -> f32 {
  %v = hlslres.buffer.load %buffer[0] : !hlslres.typed_buffer<vector<3xf32>> -> vector<3xf32>
  %x = vector.extract %v[1] : f32 from vector<3xf32>
  %dot = hlslres.dot %v, %v : vector<3xf32>
  %sum = arith.addf %x, %dot : f32
  hlslres.store %sum, %ref[] : f32, !hlslres.ref<f32>
  cf.br ^next(%sum : f32)
^next(%result: f32):
  return %result : f32
}
