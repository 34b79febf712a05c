// What lavapipe cannot run is validated, and declares exactly what it needs.
// DEFINE: %{compile} = hlslres-compile %s -spirv -fspv-target-env=vulkan1.3 -Fo %t.spv
// DEFINE: %{check} = %{spirv-val} --target-env vulkan1.3 %t.spv && spirv-dis %t.spv | grep -v "OpCapability Shader$" | FileCheck %s --implicit-check-not=OpCapability

// RUN: %{compile} -T ps_6_0 -E subpass && %{check} --check-prefix=SUBPASS
// SUBPASS:     OpCapability InputAttachment
// SUBPASS-DAG: OpDecorate %Earlier InputAttachmentIndex 2
// SUBPASS-DAG: OpTypeImage %int SubpassData 2 0 1 2 Unknown
[[vk::input_attachment_index(2)]] SubpassInput Earlier;
[[vk::input_attachment_index(3)]] SubpassInputMS<int> Samples;
float4 subpass() : SV_Target { return Earlier.SubpassLoad() + Samples.SubpassLoad(1); }

// RUN: %{compile} -T vs_6_4 -E views && %{check} --check-prefix=VIEWS
// VIEWS-DAG: OpCapability MultiView
// VIEWS-DAG: OpCapability FragmentShadingRateKHR
// VIEWS-DAG: BuiltIn ViewIndex
// VIEWS-DAG: BuiltIn PrimitiveShadingRateKHR
uint views(uint view : SV_ViewID) : SV_ShadingRate { return view; }

// RUN: not %{compile} -T ds_6_4 -E coarse 2>&1 | grep "hlsl:.* error: on Vulkan, a domain shader cannot set 'SV_ShadingRate'"
struct Corner { uint rate : RATE; };
[domain("tri")] uint coarse(const OutputPatch<Corner, 3> corners) : SV_ShadingRate { return corners[0].rate; }

// A payload takes none of the memory model's flags.
// RUN: %{compile} -T as_6_5 -E launch -fspv-use-vulkan-memory-model && %{check} --check-prefix=LAUNCH
// LAUNCH-DAG: OpCapability MeshShadingEXT
// LAUNCH-DAG: OpCapability VulkanMemoryModel
groupshared Corner Payload;
[numthreads(1, 1, 1)] void launch(uint id : SV_GroupID) {
  Payload.rate = id;
  DispatchMesh(1, 1, 1, Payload);
}

// What ends the shader cannot stand in a loop's continue target.
// RUN: %{compile} -T as_6_5 -E launchInLoop && %{spirv-val} --target-env vulkan1.3 %t.spv
[numthreads(1, 1, 1)] void launchInLoop(uint id : SV_GroupID) {
  for (uint round = 0; round < id; ++round)
    DispatchMesh(round, 1, 1, Payload);
}

// RUN: not %{compile} -T cs_6_0 -E crowded 2>&1 | grep -F "error: 'numthreads' makes a group of 2^31 threads or more"
[numthreads(65536, 2, 65536)] void crowded() {}

// RUN: %{compile} -T vs_6_8 -E starts && %{check} --check-prefix=STARTS
// STARTS:     OpCapability DrawParameters
// STARTS-DAG: BuiltIn BaseVertex
// STARTS-DAG: BuiltIn BaseInstance
float starts(int vertex : SV_StartVertexLocation, uint instance : SV_StartInstanceLocation) : SUM { return vertex + instance; }

// RUN: %{compile} -T cs_6_0 -E print && %{check} --check-prefix=PRINT
// PRINT: OpExtInstImport "NonSemantic.DebugPrintf"
// PRINT: OpString "thread %u"
[numthreads(1, 1, 1)] void print(uint id : SV_GroupIndex) { printf("thread %u", id); }

// RUN: not %{compile} -T ms_6_5 -E overfull 2>&1 | grep "hlsl:.* error: .*more vertices or primitives than the mesh declares"
[numthreads(1, 1, 1)] [outputtopology("line")]
void overfull(out vertices float4 ends[2] : SV_Position, out indices uint2 lines[1]) { SetMeshOutputCounts(3, 1); }

// A constant moves out of its function, and a wave instruction brings its capability.
// RUN: %{compile} -T ps_6_0 -E spelled && %{check} --check-prefix=SPELLED
// SPELLED: OpCapability GroupNonUniformShuffle
// SPELLED: OpConstant %uint 42
// SPELLED: OpFunction
#ifdef __spirv__
[[vk::ext_instruction(/*OpConstant*/ 43)]] uint constant([[vk::ext_literal]] uint value);
[[vk::ext_instruction(/*OpGroupNonUniformShuffleXor*/ 346)]] uint swap(uint scope, uint value, uint mask);
uint spelled() : SV_Target { return swap(vk::SubgroupScope, constant(42), 1); }

// RUN: %{compile} -T cs_6_0 -E byIds && spirv-dis %t.spv | FileCheck %s --check-prefix=IDS
// IDS: OpExecutionModeId %byIds LocalSizeHintId %uint_4 %uint_1 %uint_1
// IDS: OpDecorateString %Named UserSemantic "label"
// IDS: OpDecorateId %Named UniformId %uint_2
[[vk::ext_decorate_string(5635, "label"), vk::ext_decorate_id(27, 2)]] RWBuffer<uint> Named;
[numthreads(1, 1, 1)] void byIds() {
  vk::ext_execution_mode_id(39, 4, 1, 1);
  Named[0] = 1;
}
#endif

// RUN: hlslres-compile %s -T ps_6_0 -E subpass -spirv -fspv-target-env=vulkan1.4 -Fre - -Fo %t.spv | grep '"apiVersion": "1.4"'
// RUN: hlslres-compile %S/../../EndToEnd/Rays/pipeline.hlsl -T lib_6_5 -spirv -fspv-target-env=vulkan1.1spirv1.4 -Fo %t.spv
// RUN: %{spirv-val} --target-env vulkan1.1spv1.4 %t.spv
// RUN: not hlslres-compile %s -T ps_6_0 -E subpass -Fo %t.dxil 2>&1 | grep "error: .*[sS]ubpass"
