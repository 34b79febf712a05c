// DEFINE: %{compile} = hlslres-compile %s -spirv -fspv-target-env=vulkan1.3 -Fo %t.spv
// DEFINE: %{check} = %{spirv-val} --target-env vulkan1.3 %t.spv && spirv-dis %t.spv | FileCheck %s

// RUN: %{compile} -T vs_6_0 -E vertex -fvk-invert-y -fvk-support-nonzero-base-instance -fvk-stage-io-order=alpha \
// RUN:   -fspv-entrypoint-name=other -denorm preserve && %{check} --check-prefix=VERTEX --implicit-check-not=BaseVertex
// VERTEX: OpEntryPoint Vertex %other "other"
// VERTEX: OpExecutionMode %other DenormPreserve 32
// VERTEX-DAG: %in_var_A Location 0
// VERTEX-DAG: %in_var_Z Location 1
// VERTEX-DAG: BuiltIn DrawIndex
// VERTEX: %[[INDEX:.*]] = OpLoad %uint %gl_InstanceIndex
// VERTEX: %[[BASE:.*]] = OpLoad %uint %gl_BaseInstance
// VERTEX: OpISub %uint %[[INDEX]] %[[BASE]]
// VERTEX: %[[A:.*]] = OpLoad %float %in_var_A
// VERTEX: %[[Y:.*]] = OpFNegate %float %[[A]]
// VERTEX: OpCompositeConstruct %v4float %{{[0-9]+}} %[[Y]]
float4 vertex(uint instance : SV_InstanceID, uint id : SV_VertexID, float z : Z, float a : A,
              [[vk::builtin("DrawIndex")]] uint draw : DRAW) : SV_Position {
  return float4(instance + id, a, z, draw);
}

// RUN: %{compile} -T ps_6_4 -E pixel -fvk-use-dx-position-w && %{check} --check-prefix=PIXEL
// PIXEL-DAG: %gl_BaryCoordNoPerspKHR Centroid
// PIXEL-DAG: BuiltIn ShadingRateKHR
// PIXEL-DAG: BuiltIn FullyCoveredEXT
// PIXEL-DAG: %gl_HelperInvocation Volatile
// PIXEL: %[[W:.*]] = OpCompositeExtract %float %{{.*}} 3
// PIXEL: OpFDiv %float %float_1 %[[W]]
float3 pixel(float4 at : SV_Position, centroid noperspective float3 weights : SV_Barycentrics, uint rate : SV_ShadingRate,
             uint inner : SV_InnerCoverage, [[vk::builtin("HelperInvocation")]] bool isHelper : HELPER) : SV_Target {
  return weights * at.w + rate + inner + isHelper;
}
