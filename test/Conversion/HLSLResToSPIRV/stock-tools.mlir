// Without a spirv.ext operation, stock MLIR reads and verifies the result.
// RUN: hlslres-opt %s --hlslres-to-spirv-pipeline | mlir-opt | FileCheck %s

// CHECK: spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []>
// CHECK: spirv.GlobalVariable @Data bind(0, 0)
// CHECK: spirv.mlir.loop
// CHECK: spirv.mlir.selection
!Data = !hlslres.structured_buffer<!hlslres.struct<"my pair" {key: i32, value: f32}>, writable>
hlslres.resource @Data : !Data

hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  %data = hlslres.handle_from_implicit_binding @Data : !Data
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %size = hlslres.buffer.load %data[0, 0] : !Data -> i32
  scf.for %i = %c0 to %size step %c1 : i32 {
    %value = hlslres.buffer.load %data[%i, 1] : !Data -> f32
    %root = math.sqrt %value : f32
    hlslres.buffer.store %root, %data[%i, 1] : f32, !Data
  }
  %isLong = arith.cmpi sgt, %size, %c1 : i32
  scf.if %isLong {
    hlslres.buffer.store %c0, %data[0, 0] : i32, !Data
  }
  return
}
