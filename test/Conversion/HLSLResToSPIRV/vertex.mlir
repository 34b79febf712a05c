// RUN: hlslres-opt %s --hlslres-to-spirv-pipeline | hlslres-translate --spirv-to-binary -o %t.spv
// RUN: %{spirv-val} --target-env vulkan1.0 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefixes=CHECK,OLD --implicit-check-not=UNREAD
// RUN: hlslres-opt %s --hlslres-to-spirv-pipeline=vulkan=1.2 | hlslres-translate --spirv-to-binary -o %t.spv
// RUN: %{spirv-val} --target-env vulkan1.2 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefixes=CHECK,NEW --implicit-check-not=OpExtension

// CHECK:     OpCapability ClipDistance
// OLD-NEXT:  OpCapability MultiView
// OLD-NEXT:  OpCapability ShaderViewportIndexLayerEXT
// OLD-NEXT:  OpExtension "SPV_EXT_shader_viewport_index_layer"
// OLD-NEXT:  OpExtension "SPV_KHR_multiview"
// NEW-NEXT:  OpCapability ShaderLayer
// NEW-NEXT:  OpCapability MultiView
// CHECK:     OpEntryPoint Vertex %main "main"
// CHECK-DAG: OpDecorate %in_var_SV_Position Location 0
// CHECK-DAG: OpDecorate %in_var_BONE1 Location 4
// CHECK-DAG: OpDecorate %out_var_TEXCOORD Location 0
// CHECK-DAG: OpDecorate %out_var_TEXCOORD NoPerspective
// CHECK-DAG: OpDecorate %out_var_BONE Location 2
// CHECK-DAG: OpDecorate %gl_Position BuiltIn Position
// CHECK-DAG: OpDecorate %gl_VertexIndex BuiltIn VertexIndex
// CHECK-DAG: %in_var_BONE1 = OpVariable %_ptr_Input_int Input
// CHECK-DAG: %gl_ClipDistance = OpVariable %_ptr_Output__arr_float_uint_3 Output
hlslres.stage_variable @position "SV_Position" 0 : vector<4xf32>
hlslres.stage_variable @unread "UNREAD" 0 : !hlslres.array<3 x vector<4xf32>>
hlslres.stage_variable @id "SV_VertexID" 0 : i32
hlslres.stage_variable @view "SV_ViewID" 0 : i32
hlslres.stage_variable @bone "BONE" 1 : i32 signed
hlslres.stage_variable @clip "SV_Position" 0 : vector<4xf32>
hlslres.stage_variable @uvs "TEXCOORD" 0 : !hlslres.array<2 x vector<2xf32>> interpolation noperspective
hlslres.stage_variable @boneOut "BONE" 0 : i32
hlslres.stage_variable @far "SV_ClipDistance" 1 : f32
hlslres.stage_variable @near "SV_ClipDistance" 0 : vector<2xf32>
hlslres.stage_variable @layer "SV_RenderTargetArrayIndex" 0 : i32

hlslres.entry_point vertex @main inputs [@position, @unread, @id, @view, @bone]
    outputs [@clip, @uvs, @boneOut, @far, @near, @layer]
// CHECK: OpFunction
func.func @main() {
  %position = hlslres.input.load @position : vector<4xf32>
  hlslres.output.store %position, @clip : vector<4xf32>
  %id = hlslres.input.load @id : i32
  %xy = vector.shuffle %position, %position [0, 1] : vector<4xf32>, vector<4xf32>
  // CHECK: OpAccessChain %_ptr_Output_v2float %out_var_TEXCOORD
  hlslres.output.store %xy, @uvs[%id] : vector<2xf32>
  %bone = hlslres.input.load @bone : i32
  hlslres.output.store %bone, @boneOut : i32
  %z = vector.extract %position[2] : f32 from vector<4xf32>
  // CHECK: OpAccessChain %_ptr_Output_float %gl_ClipDistance %uint_2
  hlslres.output.store %z, @far : f32
  // CHECK: OpAccessChain %_ptr_Output_float %gl_ClipDistance %uint_0
  // CHECK: OpAccessChain %_ptr_Output_float %gl_ClipDistance %uint_1
  hlslres.output.store %xy, @near : vector<2xf32>
  %view = hlslres.input.load @view : i32
  hlslres.output.store %view, @layer : i32
  return
}
