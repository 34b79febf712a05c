// MLIR's greedy driver merges equal blocks, and its CSE equal operations.
// RUN: hlslres-opt %s --canonicalize=region-simplify=aggressive --cse | FileCheck %s
// RUN: hlslres-opt %s --hlslres-simplify --hlslres-flatten-branches | FileCheck %s

!Texture = !hlslres.texture<Texture2D, f32>

// CHECK-LABEL: @derivatives
// CHECK-COUNT-2: hlslres.derivative
func.func @derivatives(%c: i1, %x: f32) -> f32 {
  cf.cond_br %c, ^left, ^right
^left:
  %0 = hlslres.derivative x %x : f32
  return %0 : f32
^right:
  %1 = hlslres.derivative x %x : f32
  return %1 : f32
}

// CHECK-LABEL: @samples
// CHECK-COUNT-2: hlslres.texture.sample
func.func @samples(%c: i1, %t: !Texture, %s: !hlslres.sampler, %at: vector<2xf32>) -> f32 {
  cf.cond_br %c, ^left, ^right
^left:
  %0 = hlslres.texture.sample %t, %s[%at : vector<2xf32>] : !Texture, !hlslres.sampler -> f32
  return %0 : f32
^right:
  %1 = hlslres.texture.sample %t, %s[%at : vector<2xf32>] : !Texture, !hlslres.sampler -> f32
  return %1 : f32
}

// CHECK-LABEL: @barriers
// CHECK-COUNT-2: hlslres.barrier
func.func @barriers(%c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  hlslres.barrier group_memory|group_sync
  return
^right:
  hlslres.barrier group_memory|group_sync
  return
}

// CHECK-LABEL: @lowered_quads
// CHECK-COUNT-2: dxil.quad_read_lane
func.func @lowered_quads(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  %0 = dxil.quad_read_lane %x, %x : (i32, i32) -> i32
  return %0 : i32
^right:
  %1 = dxil.quad_read_lane %x, %x : (i32, i32) -> i32
  return %1 : i32
}

// CHECK-LABEL: @across_discard
// CHECK-COUNT-2: hlslres.wave.count_bits
func.func @across_discard(%c: i1) -> (i32, i32) {
  %0 = hlslres.wave.count_bits %c
  hlslres.discard %c
  %1 = hlslres.wave.count_bits %c
  return %0, %1 : i32, i32
}
