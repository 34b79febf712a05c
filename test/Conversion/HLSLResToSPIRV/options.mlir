// DEFINE: %{show} = hlslres-translate --spirv-to-binary -o %t.spv && %{spirv-val} --target-env vulkan1.0 %t.spv && spirv-dis %t.spv
// RUN: hlslres-opt %s --hlslres-to-spirv-pipeline | %{show} | FileCheck %s --check-prefix=DEFAULT
// RUN: hlslres-opt %s --hlslres-to-spirv-pipeline=use-unknown-image-format | %{show} | FileCheck %s --check-prefix=UNKNOWN
// RUN: hlslres-opt %s --hlslres-to-spirv-pipeline=bindings=-fspv-flatten-resource-arrays | %{show} | FileCheck %s --check-prefix=FLAT

// DEFAULT-NOT: WithoutFormat
// DEFAULT:     OpDecorate %Images Binding 10
// DEFAULT:     OpTypeImage %float Buffer 2 0 0 2 Rgba32f

// UNKNOWN:     OpCapability StorageImageReadWithoutFormat
// UNKNOWN:     OpCapability StorageImageWriteWithoutFormat
// UNKNOWN-DAG: OpTypeImage %float Buffer 2 0 0 2 Unknown
// UNKNOWN-DAG: OpTypeImage %uint Buffer 2 0 0 2 R32ui

// FLAT:     OpName %Images_0_ "Images[0]"
// FLAT:     OpDecorate %Images_0_ Binding 10
// FLAT:     OpDecorate %Images_999999999_ Binding 1000000009
// FLAT-NOT: OpTypeArray
!Image = !hlslres.typed_buffer<vector<4xf32>, writable>
!Counts = !hlslres.typed_buffer<i32, writable>
hlslres.resource @Counts : !Counts vk_binding <0>
hlslres.resource @Images : !Image range 1000000000 vk_binding <10>

hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() {
  %c0 = arith.constant 0 : i32
  %last = arith.constant 999999999 : i32
  %counts = hlslres.handle_from_binding @Counts : !Counts
  %from = hlslres.handle_from_binding @Images[%last] range 1000000000 : !Image
  %to = hlslres.handle_from_binding @Images[%c0] range 1000000000 : !Image
  %i = hlslres.buffer.atomic add %counts[0], %last : !Counts, i32
  %texel = hlslres.buffer.load %from[%i] : !Image -> vector<4xf32>
  hlslres.buffer.store %texel, %to[%i] : vector<4xf32>, !Image
  return
}
