// DEFINE: %{layout} =
// DEFINE: %{check} = hlslres-opt %s --hlslres-to-spirv-pipeline="vulkan=1.1 layout=%{layout}" \
// DEFINE:   | hlslres-translate --spirv-to-binary -o %t.spv && spirv-dis %t.spv \
// DEFINE:   | FileCheck %s --check-prefix=%{layout} && %{spirv-val} --target-env vulkan1.1 %t.spv
// REDEFINE: %{layout} = default
// RUN: %{check}
// REDEFINE: %{layout} = gl
// RUN: %{check}
// REDEFINE: %{layout} = dx
// RUN: %{check} --scalar-block-layout
// REDEFINE: %{layout} = scalar
// RUN: %{check} --scalar-block-layout

// One struct, as a constant buffer (type.S) and as an element (S).
// default-DAG: OpMemberDecorate %type_S 1 Offset 4
// default-DAG: OpMemberDecorate %type_S 3 Offset 64
// default-DAG: OpMemberDecorate %S 3 Offset 40
// default-DAG: OpDecorate %_runtimearr_S ArrayStride 64
// gl-DAG: OpMemberDecorate %type_S 1 Offset 16
// gl-DAG: OpMemberDecorate %type_S 3 Offset 80
// gl-DAG: OpMemberDecorate %S 3 Offset 56
// gl-DAG: OpDecorate %_runtimearr_S ArrayStride 80
// dx-DAG: OpMemberDecorate %type_S 1 Offset 4
// dx-DAG: OpMemberDecorate %type_S 3 Offset 56
// dx-DAG: OpMemberDecorate %S 3 Offset 40
// dx-DAG: OpDecorate %_runtimearr_S ArrayStride 52
// scalar-DAG: OpMemberDecorate %type_S 1 Offset 4
// scalar-DAG: OpMemberDecorate %type_S 3 Offset 40
// scalar-DAG: OpMemberDecorate %S 3 Offset 40
// scalar-DAG: OpDecorate %_runtimearr_S ArrayStride 52
!S = !hlslres.struct<"S" {a: f32, b: vector<3xf32>, m: !hlslres.matrix<2, 3, f32, column_major>, z: f32,
                          row: !hlslres.matrix<1, 2, f32, column_major>}>
!Constants = !hlslres.constant_buffer<!S>
!Elements = !hlslres.structured_buffer<!S, writable>
hlslres.resource @Constants : !Constants register <0>
hlslres.resource @Elements : !Elements register <1>

hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  %constants = hlslres.handle_from_binding @Constants : !Constants
  %elements = hlslres.handle_from_binding @Elements : !Elements
  %column = hlslres.buffer.load %constants[2, 1] : !Constants -> vector<2xf32>
  hlslres.buffer.store %column, %elements[0, 2, 2] : vector<2xf32>, !Elements
  %cell = hlslres.buffer.load %constants[4, 1] : !Constants -> f32
  hlslres.buffer.store %cell, %elements[0, 4, 0] : f32, !Elements
  return
}
