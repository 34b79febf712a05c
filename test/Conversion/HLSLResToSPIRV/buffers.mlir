// RUN: hlslres-opt %s --hlslres-to-spirv-pipeline=vulkan=1.2 | hlslres-translate --spirv-to-binary -o %t.spv
// RUN: %{spirv-val} --target-env vulkan1.2 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK-DAG: OpName %Lights_a_ "Lights[a]"
// CHECK-DAG: OpMemberName %Light 1 "range"
// CHECK-DAG: OpName %counter_var_Queue "counter.var.Queue"
// CHECK-DAG: OpMemberDecorate %type_StructuredBuffer_Light 0 NonWritable
// CHECK-DAG: OpDecorate %Queue Coherent
// CHECK-DAG: OpDecorate %counter_var_Queue Binding 9
// CHECK-DAG: OpDecorate %Lights_a_ DescriptorSet 2000000000
// CHECK-DAG: OpDecorate %Lights_a_ Binding 4000000000
// CHECK-DAG: %Push = OpVariable %{{.*}} PushConstant
// CHECK-DAG: %Frame = OpVariable %{{.*}} Uniform
!Light = !hlslres.struct<"Light" {color: vector<3xf32>, range: f32}>
!Lights = !hlslres.structured_buffer<!Light>
!Queue = !hlslres.structured_buffer<i32, writable|coherent|counter>
!Frame = !hlslres.constant_buffer<!hlslres.struct<"Frame" {view: !hlslres.matrix<4, 4, f32, column_major>}>>
!Push = !hlslres.constant_buffer<!hlslres.struct<"Push" {which: i32}>, push_constant>
!Signed = !hlslres.typed_buffer<i32, writable|signed>
!Colors = !hlslres.typed_buffer<vector<3xf32>>
!Out = !hlslres.structured_buffer<f32, writable>
hlslres.resource @Lights : !Lights named "Lights[a]" vk_binding <4000000000, space 2000000000>
hlslres.resource @Queue : !Queue range 4 vk_binding <1> vk_counter_binding <9>
hlslres.resource @Frame : !Frame vk_binding <2>
hlslres.resource @Push : !Push
hlslres.resource @Signed : !Signed vk_binding <3>
hlslres.resource @Colors : !Colors vk_binding <4>
hlslres.resource @Out : !Out vk_binding <5>

hlslres.entry_point compute @main threads [1, 1, 1]
// CHECK: OpFunction
func.func @main() {
  %push = hlslres.handle_from_binding @Push : !Push
  %i = hlslres.buffer.load %push[0] : !Push -> i32
  %out = hlslres.handle_from_binding @Out : !Out

  // CHECK: OpAccessChain %_ptr_StorageBuffer_float %Lights_a_ %uint_0 %[[I:[0-9]+]] %uint_1
  %lights = hlslres.handle_from_binding @Lights : !Lights
  %range = hlslres.buffer.load %lights[%i, 1] : !Lights -> f32
  // CHECK: %[[SIZE:.*]] = OpArrayLength %uint %Lights_a_ 0
  %size = hlslres.buffer.size %lights : !Lights
  hlslres.buffer.store %range, %out[%size] : f32, !Out

  // CHECK: OpAccessChain %_ptr_Uniform_float %Frame %uint_0 %[[I]] %uint_2
  %frame = hlslres.handle_from_binding @Frame : !Frame
  %cell = hlslres.buffer.load %frame[0, %i, 2] : !Frame -> f32
  // CHECK: OpAccessChain %_ptr_StorageBuffer_float %Out %uint_0 %uint_16
  %stride = hlslres.buffer.stride %lights : !Lights
  hlslres.buffer.store %cell, %out[%stride] : f32, !Out

  // CHECK:      %[[COUNTER:.*]] = OpAccessChain %{{.*}} %counter_var_Queue %[[I]] %uint_0
  // CHECK-NEXT: %[[BEFORE:.*]] = OpAtomicIAdd %uint %[[COUNTER]] %uint_1 %uint_0 %uint_4294967295
  // CHECK-NEXT: %[[AFTER:.*]] = OpIAdd %uint %[[BEFORE]] %uint_4294967295
  // CHECK-NEXT: %[[SLOT:.*]] = OpAccessChain %{{.*}} %Queue %[[I]] %uint_0 %[[AFTER]]
  // CHECK-NEXT: OpAtomicCompareExchange %uint %[[SLOT]] %uint_1 %uint_0 %uint_0 %[[I]] %[[SIZE]]
  %queue = hlslres.handle_from_binding @Queue[%i] range 4 : !Queue
  %slot = hlslres.buffer.update_counter decrement %queue : !Queue
  %old = hlslres.buffer.atomic compare_exchange %queue[%slot], %i compare %size : !Queue, i32

  // CHECK: %[[TEXEL:.*]] = OpImageTexelPointer %_ptr_Image_int %Signed
  // CHECK: OpAtomicSMin %int %[[TEXEL]]
  // CHECK: OpImageQuerySize
  // CHECK: OpImageWrite
  %signed = hlslres.handle_from_binding @Signed : !Signed
  %least = hlslres.buffer.atomic smin %signed[%i], %old : !Signed, i32
  %texels = hlslres.buffer.size %signed : !Signed
  hlslres.buffer.store %least, %signed[%texels] : i32, !Signed

  // CHECK:      %[[COLOR:.*]] = OpImageFetch %v4float
  // CHECK-NEXT: OpCompositeExtract %float %[[COLOR]] 1
  // CHECK:      OpImageSparseFetch
  // CHECK:      OpImageSparseTexelsResident
  %colors = hlslres.handle_from_binding @Colors : !Colors
  %color = hlslres.buffer.load %colors[%i] : !Colors -> vector<3xf32>
  %green = vector.extract %color[1] : f32 from vector<3xf32>
  %mapped = hlslres.buffer.is_mapped %colors[%i] : !Colors
  %at = arith.extui %mapped : i1 to i32
  hlslres.buffer.store %green, %out[%at] : f32, !Out
  return
}
