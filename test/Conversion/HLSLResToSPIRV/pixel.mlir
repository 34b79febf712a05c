// RUN: hlslres-opt %s --hlslres-to-spirv-pipeline=vulkan=1.1 | hlslres-translate --spirv-to-binary -o %t.spv
// RUN: %{spirv-val} --target-env vulkan1.1 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK:      OpCapability Shader
// CHECK-NEXT: OpCapability Geometry
// CHECK-NEXT: OpCapability SampleRateShading
// CHECK-NEXT: OpCapability DerivativeControl
// CHECK-NEXT: OpCapability GroupNonUniform{{$}}
// CHECK-NEXT: OpCapability StencilExportEXT
// CHECK-NEXT: OpCapability FragmentShaderPixelInterlockEXT
// CHECK-NEXT: OpExtension "SPV_EXT_fragment_shader_interlock"
// CHECK-NEXT: OpExtension "SPV_EXT_shader_stencil_export"
// CHECK:      OpExecutionMode %main OriginUpperLeft
// CHECK-NEXT: OpExecutionMode %main EarlyFragmentTests
// CHECK-NEXT: OpExecutionMode %main DepthReplacing
// CHECK-NEXT: OpExecutionMode %main DepthLess
// CHECK-NEXT: OpExecutionMode %main StencilRefReplacingEXT
// CHECK-NEXT: OpExecutionMode %main PixelInterlockOrderedEXT
// CHECK-DAG:  OpDecorate %gl_FragCoord BuiltIn FragCoord
// CHECK-DAG:  OpDecorate %gl_SampleId Flat
// CHECK-DAG:  OpDecorate %gl_SubgroupLocalInvocationId Flat
// CHECK-DAG:  OpDecorate %in_var_MATERIAL Flat
// CHECK-DAG:  OpDecorate %in_var_SHADE Centroid
// CHECK-DAG:  OpDecorate %in_var_SHADE Location 7
// CHECK-DAG:  OpDecorate %out_var_SV_Target3 Location 3
// CHECK-DAG:  OpDecorate %Ordered Coherent
// CHECK-DAG:  %gl_FrontFacing = OpVariable %_ptr_Input_bool Input
!Ordered = !hlslres.structured_buffer<i32, writable|rasterizer_ordered>
hlslres.resource @Ordered : !Ordered register <0>
hlslres.stage_variable @position "SV_Position" 0 : vector<2xf32>
hlslres.stage_variable @front "SV_IsFrontFace" 0 : i32
hlslres.stage_variable @primitive "SV_PrimitiveID" 0 : i32
hlslres.stage_variable @sample "SV_SampleIndex" 0 : i32
hlslres.stage_variable @covered "SV_Coverage" 0 : i32
hlslres.stage_variable @material "MATERIAL" 0 : i32
hlslres.stage_variable @shade "SHADE" 0 : f32 location 7 interpolation centroid
hlslres.stage_variable @color "SV_Target" 3 : vector<2xf32>
hlslres.stage_variable @depth "SV_DepthLessEqual" 0 : f32
hlslres.stage_variable @stencil "SV_StencilRef" 0 : i32
hlslres.stage_variable @coverage "SV_Coverage" 0 : i32

hlslres.entry_point pixel @main inputs [@position, @front, @primitive, @sample, @covered, @material, @shade]
    outputs [@color, @depth, @stencil, @coverage] early_depth_stencil
// CHECK:      OpLabel
// CHECK-NEXT: OpBeginInvocationInterlockEXT
func.func @main() {
  %position = hlslres.input.load @position : vector<2xf32>
  // CHECK: OpDPdyFine %v2float
  %slope = hlslres.derivative y fine %position : vector<2xf32>
  hlslres.output.store %slope, @color : vector<2xf32>
  %shade = hlslres.input.load @shade : f32
  // CHECK: OpDPdx %float
  %change = hlslres.derivative x %shade : f32
  hlslres.output.store %change, @depth : f32
  %front = hlslres.input.load @front : i32
  hlslres.output.store %front, @stencil : i32
  %covered = hlslres.input.load @covered : i32
  hlslres.output.store %covered, @coverage : i32
  %primitive = hlslres.input.load @primitive : i32
  %material = hlslres.input.load @material : i32
  %lane = hlslres.system_value lane_index : i32
  %sum = arith.addi %material, %lane : i32
  %ordered = hlslres.handle_from_binding @Ordered : !Ordered
  hlslres.buffer.store %sum, %ordered[%primitive] : i32, !Ordered
  // CHECK:      OpEndInvocationInterlockEXT
  // CHECK-NEXT: OpReturn
  return
}
