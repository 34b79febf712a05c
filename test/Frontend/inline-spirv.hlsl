// DEFINE: %{compile} = hlslres-dxc %s -spirv -fspv-target-env=vulkan1.3 -Fo %t.spv
// DEFINE: %{valid} = %{spirv-val} --target-env vulkan1.3 %t.spv
// DEFINE: %{refuse} = not %{compile} -T cs_6_5 2>&1

#if QUERY
// RUN: %{compile} -T cs_6_5 -DQUERY -Fc - | FileCheck %s --check-prefix=QUERY && %{valid}
// QUERY: %[[SCENE:[0-9]+]] = OpConvertUToAccelerationStructureKHR
// QUERY: OpRayQueryInitializeKHR %[[QUERY:[0-9]+]] %[[SCENE]]
// QUERY: OpRayQueryGetRayTMinKHR %float %[[QUERY]]
[[vk::ext_instruction(4447)]] RaytracingAccelerationStructure findScene(uint64_t address);
[[vk::ext_instruction(6016)]] float getStart([[vk::ext_reference]] RayQuery<0> query);
uint64_t Address;
RWBuffer<float> Out;
[numthreads(1, 1, 1)] void main() {
  RayQuery<0> unused, query;
  query.TraceRayInline(findScene(Address), 0, 1, (RayDesc)1);
  Out[0] = getStart(query);
}

#elif DECORATED
// RUN: %{compile} -T ps_6_0 -DDECORATED -Fc - | FileCheck %s --check-prefix=DECORATED && %{valid}
// DECORATED-DAG: OpDecorate %in_var_LOW Location 3
// DECORATED-DAG: OpDecorate %in_var_HIGH Location 3
// DECORATED-DAG: OpDecorate %in_var_HIGH Component 2
// DECORATED-DAG: OpDecorate %layer BuiltIn Layer
// DECORATED-DAG: OpDecorate %layer Flat
// DECORATED-DAG: OpDecorate %[[PRODUCT:[0-9]+]] NoContraction
// DECORATED: %[[PRODUCT]] = OpFMul
struct Inputs {
  [[vk::ext_decorate(/*Location*/ 30, 3)]] float2 low : LOW;
  [[vk::location(3), vk::ext_decorate(/*Component*/ 31, 2)]] float high : HIGH;
  [[vk::ext_decorate(/*BuiltIn*/ 11, /*Layer*/ 9)]] int layer : LAYER;
};
[[vk::ext_decorate(/*NoContraction*/ 42), vk::ext_instruction(133)]] float multiply(float a, float b);
float main(Inputs given) : SV_Target {
  [[vk::ext_decorate(/*Restrict*/ 19)]] float local = given.low.y;
  return multiply(local, given.high) + given.layer;
}

#elif defined(COMPONENT)
// DEFINE: %{place} = %{compile} -T vs_6_0 2>&1
// RUN: %{place} -DTYPE=float2 -DCOMPONENT=2 && %{valid}
// RUN: not %{place} -DTYPE=float -DCOMPONENT=1 | grep "location 0 is taken twice"
// RUN: not %{place} -DTYPE=float2 -DCOMPONENT=3 | grep "'HIGH' cannot start at component 3"
// RUN: not %{place} -DTYPE=float -DCOMPONENT=-1 | grep "error:"
float4 main([[vk::location(0)]] float2 low : LOW,
            [[vk::location(0), vk::ext_decorate(31, COMPONENT)]] TYPE high : HIGH) : SV_Position {
  return low.y + high.x;
}

#elif SHARED
// RUN: %{compile} -T cs_6_0 -DSHARED -Fc - | grep "OpDecorate %%tile Volatile" && %{valid}
[[vk::ext_decorate(21)]] groupshared uint tile[2];
RWBuffer<uint> Out;
[numthreads(1, 1, 1)] void main() { tile[Out[0]] = 1; Out[1] = tile[1]; }

#elif MASK
// RUN: %{compile} -T vs_6_0 -DMASK -Fc - | grep "OpDecorate %masks BuiltIn ViewportMaskNV" && %{valid}
float4 main([[vk::builtin("ViewportMaskNV")]] out int masks[1] : VIEWPORTS) : SV_Position { masks[0] = 3; return 0; }

#elif ADDRESS
// RUN: %{compile} -T cs_6_0 -DADDRESS -Fc - | grep "OpMemoryModel PhysicalStorageBuffer64" && %{valid}
template <typename T> using Pointer = vk::SpirvOpaqueType<32, vk::Literal<vk::integral_constant<uint, 5349> >, T>;
[[vk::ext_capability(5347), vk::ext_instruction(/*OpConvertUToPtr*/ 120)]] Pointer<float> point_at(uint64_t address);
template <typename T> [[vk::ext_instruction(/*OpLoad*/ 61)]]
T load(Pointer<T> place, [[vk::ext_literal]] uint aligned = 2, [[vk::ext_literal]] uint bytes = 4);
uint64_t Address;
RWBuffer<float> Out;
[numthreads(1, 1, 1)] void main() { Out[0] = load(point_at(Address)); }

#else
// RUN: %{refuse} -DBODY='vk::ext_type<3> early;' | grep "hlsl:.* error: 'vk::ext_type<3>' is used before a call of its 'vk::ext_type_def'"
// RUN: %{refuse} -DBODY='define(32); define(64);' | grep "error: 'vk::ext_type<3>' is defined already, as another type"
// RUN: %{refuse} -DBODY='define(Count);' | grep "error: a literal of SPIR-V must be a constant of 32 bits"
// RUN: %{refuse} -DBODY='[[vk::ext_storage_class(5)]] int far;' | grep "error: the storage class 5 is not supported"
// RUN: %{refuse} -DBODY='Items[0].value = 1;' | grep "error: 'vk::ext_decorate' is not supported on a buffer's member"
// RUN: %{refuse} -DBODY='use((int2x2)1);' | grep "error: an instruction cannot take or give 'int2x2'"
// RUN: %{refuse} -DBODY='touch(Signed[0]);' | grep "error: 'vk::ext_reference' needs a variable"
// RUN: %{refuse} -DBODY='float4 wide; touchCell(wide);' | grep "error: 'vk::ext_reference' needs a variable"
// RUN: %{refuse} -DBODY='vk::ext_execution_mode_id(38, Count, 1, 1);' | grep "error: .* takes only constants and specialization constants"
[[vk::ext_type_def(3, /*OpTypeFloat*/ 22)]] void define([[vk::ext_literal]] uint bits);
[[vk::ext_instruction(0)]] void use(int2x2 value);
[[vk::ext_instruction(0)]] void touch([[vk::ext_reference]] int place);
[[vk::ext_instruction(0)]] void touchCell([[vk::ext_reference]] float1x1 place);
struct Item { [[vk::ext_decorate(23)]] int value; };
RWStructuredBuffer<Item> Items;
RWBuffer<int> Signed;
uint Count;
[numthreads(1, 1, 1)] void main() { BODY }
#endif
