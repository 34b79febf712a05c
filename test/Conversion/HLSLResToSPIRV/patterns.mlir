// Each pattern alone.
// RUN: split-file %s %t

// RUN: hlslres-opt %t/resource.mlir --hlslres-apply-pattern="label=spirv-resource expect=fire" | FileCheck %s --check-prefix=RESOURCE
// RUN: hlslres-opt %t/no-resource.mlir --hlslres-apply-pattern="label=spirv-resource expect=decline"
// RESOURCE: spirv.GlobalVariable @Data bind(1, 3)
//--- resource.mlir
hlslres.resource @Data : !hlslres.raw_buffer vulkan <3, space 1>
//--- no-resource.mlir
hlslres.resource @Unbound : !hlslres.raw_buffer

// RUN: hlslres-opt %t/buffer.mlir --hlslres-apply-pattern="label=spirv-buffer expect=fire" | FileCheck %s --check-prefix=BUFFER
// RUN: hlslres-opt %t/no-buffer.mlir --hlslres-apply-pattern="label=spirv-buffer expect=decline"
// BUFFER: spirv.ext.ArrayLength
//--- buffer.mlir
func.func @f(%b: !hlslres.raw_buffer) -> i32 {
  %0 = hlslres.buffer.size %b : !hlslres.raw_buffer
  return %0 : i32
}
//--- no-buffer.mlir
func.func @f(%b: !hlslres.raw_buffer, %i: i32) -> i1 {
  %0 = hlslres.buffer.is_mapped %b[%i] : !hlslres.raw_buffer
  return %0 : i1
}

// RUN: hlslres-opt %t/texture.mlir --hlslres-apply-pattern="label=spirv-texture expect=fire" | FileCheck %s --check-prefix=TEXTURE
// RUN: hlslres-opt %t/no-texture.mlir --hlslres-apply-pattern="label=spirv-texture expect=decline"
// TEXTURE: spirv.ext.ImageQueryLevels
//--- texture.mlir
func.func @f(%t: !hlslres.texture<Texture2D, f32>) -> i32 {
  %0 = hlslres.texture.mip_count %t : !hlslres.texture<Texture2D, f32>
  return %0 : i32
}
//--- no-texture.mlir
!Texture = !hlslres.texture<Texture2D, f32>
func.func @f(%t: !Texture, %s: !hlslres.sampler, %uv: vector<2xf32>, %varies: vector<2xi32>) -> f32 {
  %0 = hlslres.texture.sample %t, %s[%uv : vector<2xf32>] offset(%varies : vector<2xi32>)
      : !Texture, !hlslres.sampler -> f32
  return %0 : f32
}

// RUN: hlslres-opt %t/memory.mlir --hlslres-apply-pattern="label=spirv-memory expect=fire" | FileCheck %s --check-prefix=MEMORY
// RUN: hlslres-opt %t/no-memory.mlir --hlslres-apply-pattern="label=spirv-memory expect=decline"
// MEMORY: spirv.GlobalVariable @count {spirv_ext.initial_value = 1 : i32}
//--- memory.mlir
hlslres.global static @count : i32 = 1 : i32
//--- no-memory.mlir
!Ref = !hlslres.ref<!hlslres.sampler>
func.func @f(%r: !Ref) -> !hlslres.sampler {
  %0 = hlslres.load %r[] : !Ref -> !hlslres.sampler
  return %0 : !hlslres.sampler
}

// RUN: hlslres-opt %t/signature.mlir --hlslres-apply-pattern="label=spirv-signature expect=fire" | FileCheck %s --check-prefix=SIGNATURE
// RUN: hlslres-opt %t/no-signature.mlir --hlslres-apply-pattern="label=spirv-signature expect=decline"
// SIGNATURE: spirv.ExecutionMode @main "LocalSize", 8, 4, 1
//--- signature.mlir
hlslres.entry_point compute @main threads [8, 4, 1]
func.func @main() { return }
//--- no-signature.mlir
hlslres.entry_point compute @main threads [3, 1, 1]
func.func @main() {
  %x = arith.constant 1.0 : f32
  %noQuads = hlslres.derivative x %x : f32
  return
}

// RUN: hlslres-opt %t/stage.mlir --hlslres-apply-pattern="label=spirv-stage expect=fire" | FileCheck %s --check-prefix=STAGE
// RUN: hlslres-opt %t/no-stage.mlir --hlslres-apply-pattern="label=spirv-stage expect=decline"
// STAGE: built_in("LocalInvocationIndex")
//--- stage.mlir
func.func @f() -> i32 {
  %0 = hlslres.system_value group_index : i32
  return %0 : i32
}
//--- no-stage.mlir
func.func @f(%x: f64) -> f64 {
  %0 = hlslres.derivative x %x : f64
  return %0 : f64
}

// RUN: hlslres-opt %t/wave.mlir --hlslres-apply-pattern="label=spirv-wave expect=fire" | FileCheck %s --check-prefix=WAVE
// RUN: hlslres-opt %t/no-wave.mlir --hlslres-apply-pattern="label=spirv-wave expect=decline"
// WAVE: spirv.GroupNonUniformFAdd <Subgroup> <ExclusiveScan>
//--- wave.mlir
func.func @f(%x: f32) -> f32 {
  %0 = hlslres.wave.reduce prefix sum %x : f32
  return %0 : f32
}
//--- no-wave.mlir
func.func @f(%x: vector<5xf32>) -> vector<5xf32> {
  %0 = hlslres.wave.reduce sum %x : vector<5xf32>
  return %0 : vector<5xf32>
}

// RUN: hlslres-opt %t/intrinsic.mlir --hlslres-apply-pattern="label=spirv-intrinsic expect=fire" | FileCheck %s --check-prefix=INTRINSIC
// RUN: hlslres-opt %t/no-intrinsic.mlir --hlslres-apply-pattern="label=spirv-intrinsic expect=decline"
// INTRINSIC: spirv.ext.GL.NClamp
//--- intrinsic.mlir
func.func @f(%x: f32) -> f32 {
  %0 = hlslres.saturate %x : f32
  return %0 : f32
}
//--- no-intrinsic.mlir
func.func @f(%x: vector<8xf32>) -> vector<8xf32> {
  %0 = hlslres.saturate %x : vector<8xf32>
  return %0 : vector<8xf32>
}

// RUN: hlslres-opt %t/arith.mlir --hlslres-apply-pattern="label=spirv-arith expect=fire" | FileCheck %s --check-prefix=ARITH
// RUN: hlslres-opt %t/no-arith.mlir --hlslres-apply-pattern="label=spirv-arith expect=decline"
// ARITH: spirv.LogicalAnd
//--- arith.mlir
func.func @f(%x: i1) -> i1 {
  %0 = arith.andi %x, %x : i1
  return %0 : i1
}
//--- no-arith.mlir
func.func @f(%x: i24) -> i24 {
  %0 = arith.addi %x, %x : i24
  return %0 : i24
}

// RUN: hlslres-opt %t/math.mlir --hlslres-apply-pattern="label=spirv-math expect=fire" | FileCheck %s --check-prefix=MATH
// RUN: hlslres-opt %t/no-math.mlir --hlslres-apply-pattern="label=spirv-math expect=decline"
// MATH: spirv.GL.Sin
//--- math.mlir
func.func @f(%x: f32) -> f32 {
  %0 = math.sin %x : f32
  return %0 : f32
}
//--- no-math.mlir
func.func @f(%x: f64) -> f64 {
  %0 = math.sin %x : f64
  return %0 : f64
}

// RUN: hlslres-opt %t/vector.mlir --hlslres-apply-pattern="label=spirv-vector expect=fire" | FileCheck %s --check-prefix=VECTOR
// RUN: hlslres-opt %t/no-vector.mlir --hlslres-apply-pattern="label=spirv-vector expect=decline"
// VECTOR: spirv.CompositeConstruct %arg0, %arg0
//--- vector.mlir
func.func @f(%x: f32) -> vector<2xf32> {
  %0 = vector.broadcast %x : f32 to vector<2xf32>
  return %0 : vector<2xf32>
}
//--- no-vector.mlir
func.func @f(%x: f32) -> vector<2x2xf32> {
  %0 = vector.broadcast %x : f32 to vector<2x2xf32>
  return %0 : vector<2x2xf32>
}

// RUN: hlslres-opt %t/control-flow.mlir --hlslres-apply-pattern="label=spirv-control-flow expect=fire" | FileCheck %s --check-prefix=CONTROL-FLOW
// RUN: hlslres-opt %t/no-control-flow.mlir --hlslres-apply-pattern="label=spirv-control-flow expect=decline"
// CONTROL-FLOW: spirv.Switch %arg0
//--- control-flow.mlir
func.func @f(%x: i32) {
  cf.switch %x : i32, [default: ^end, 1: ^end]
^end:
  return
}
//--- no-control-flow.mlir
func.func private @declared()

// RUN: hlslres-opt %t/forward-lane.mlir --hlslres-apply-pattern="label=spirv-forward-lane expect=fire" | FileCheck %s --check-prefix=FORWARD-LANE
// RUN: hlslres-opt %t/no-forward-lane.mlir --hlslres-apply-pattern="label=spirv-forward-lane expect=decline"
// FORWARD-LANE: spirv.ReturnValue %arg1
//--- forward-lane.mlir
spirv.func @f(%x: f32, %y: f32) -> f32 "None" {
  %v = spirv.CompositeConstruct %x, %y : (f32, f32) -> vector<2xf32>
  %r = spirv.CompositeExtract %v[1 : i32] : vector<2xf32>
  spirv.ReturnValue %r : f32
}
//--- no-forward-lane.mlir
spirv.func @f(%v: vector<2xf32>) -> f32 "None" {
  %r = spirv.CompositeExtract %v[1 : i32] : vector<2xf32>
  spirv.ReturnValue %r : f32
}

// RUN: hlslres-opt %t/rebuild-vector.mlir --hlslres-apply-pattern="label=spirv-rebuild-vector expect=fire" | FileCheck %s --check-prefix=REBUILD-VECTOR
// RUN: hlslres-opt %t/no-rebuild-vector.mlir --hlslres-apply-pattern="label=spirv-rebuild-vector expect=decline"
// REBUILD-VECTOR: spirv.VectorShuffle [1 : i32, 0 : i32] %arg0, %arg0
//--- rebuild-vector.mlir
spirv.func @f(%v: vector<2xf32>) -> vector<2xf32> "None" {
  %x = spirv.CompositeExtract %v[0 : i32] : vector<2xf32>
  %y = spirv.CompositeExtract %v[1 : i32] : vector<2xf32>
  %r = spirv.CompositeConstruct %y, %x : (f32, f32) -> vector<2xf32>
  spirv.ReturnValue %r : vector<2xf32>
}
//--- no-rebuild-vector.mlir
spirv.func @f(%v: vector<2xf32>, %y: f32) -> vector<2xf32> "None" {
  %x = spirv.CompositeExtract %v[0 : i32] : vector<2xf32>
  %r = spirv.CompositeConstruct %y, %x : (f32, f32) -> vector<2xf32>
  spirv.ReturnValue %r : vector<2xf32>
}

// RUN: hlslres-opt %t/scale-vector.mlir --hlslres-apply-pattern="label=spirv-scale-vector expect=fire" | FileCheck %s --check-prefix=SCALE-VECTOR
// RUN: hlslres-opt %t/no-scale-vector.mlir --hlslres-apply-pattern="label=spirv-scale-vector expect=decline"
// SCALE-VECTOR: spirv.VectorTimesScalar %arg0, %arg1
//--- scale-vector.mlir
spirv.func @f(%v: vector<2xf32>, %x: f32) -> vector<2xf32> "None" {
  %s = spirv.CompositeConstruct %x, %x : (f32, f32) -> vector<2xf32>
  %r = spirv.FMul %s, %v : vector<2xf32>
  spirv.ReturnValue %r : vector<2xf32>
}
//--- no-scale-vector.mlir
spirv.func @f(%v: vector<2xf32>, %x: f32, %y: f32) -> vector<2xf32> "None" {
  %s = spirv.CompositeConstruct %x, %y : (f32, f32) -> vector<2xf32>
  %r = spirv.FMul %s, %v : vector<2xf32>
  spirv.ReturnValue %r : vector<2xf32>
}

// RUN: hlslres-opt %t/reduce-lanes.mlir --hlslres-apply-pattern="label=spirv-reduce-lanes expect=fire" | FileCheck %s --check-prefix=REDUCE-LANES
// RUN: hlslres-opt %t/no-reduce-lanes.mlir --hlslres-apply-pattern="label=spirv-reduce-lanes expect=decline"
// REDUCE-LANES: spirv.ext.Any %arg0
//--- reduce-lanes.mlir
spirv.func @f(%v: vector<2xi1>) -> i1 "None" {
  %x = spirv.CompositeExtract %v[0 : i32] : vector<2xi1>
  %y = spirv.CompositeExtract %v[1 : i32] : vector<2xi1>
  %r = spirv.LogicalOr %y, %x : i1
  spirv.ReturnValue %r : i1
}
//--- no-reduce-lanes.mlir
spirv.func @f(%v: vector<3xi1>) -> i1 "None" {
  %x = spirv.CompositeExtract %v[0 : i32] : vector<3xi1>
  %y = spirv.CompositeExtract %v[1 : i32] : vector<3xi1>
  %r = spirv.LogicalOr %y, %x : i1
  spirv.ReturnValue %r : i1
}
