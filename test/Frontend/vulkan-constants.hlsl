// A constant that would make the SPIR-V invalid is an error at its place.
// DEFINE: %{compile} = hlslres-compile %s -T lib_6_5 -spirv -fspv-target-env=vulkan1.2 -Fo %t.spv
// RUN: %{compile} -DSCOPE=vk::SubgroupScope -DRAY=1 -DINLINE=1 -DQUERY=0 && %{spirv-val} --target-env vulkan1.2 %t.spv
// RUN: not %{compile} -DSCOPE=vk::WorkgroupScope -DRAY=1 -DINLINE=1 -DQUERY=0 2>&1 | grep "hlsl:.* error: the scope of 'vk::ReadClock' is"
// RUN: not %{compile} -DSCOPE=Scope -DRAY=1 -DINLINE=1 -DQUERY=0 2>&1 | grep "hlsl:.* error: the argument 'scope' .* must be a constant"
// RUN: not %{compile} -DSCOPE=1 -DRAY=0x400 -DINLINE=1 -DQUERY=0 2>&1 | grep "hlsl:.* error: .*opacity micromaps"
// RUN: not %{compile} -DSCOPE=1 -DRAY=1 -DINLINE=-1 -DQUERY=0 2>&1 | grep "hlsl:.* error: .*opacity micromaps"
// RUN: not %{compile} -DSCOPE=1 -DRAY=1 -DINLINE=1 -DQUERY=0x400 2>&1 | grep "hlsl:.* error: .*opacity micromaps"

RaytracingAccelerationStructure Scene;
uint Scope;
struct Payload { uint time; };

[shader("miss")] void miss(inout Payload payload) {
  RayQuery<QUERY> query;
  query.TraceRayInline(Scene, INLINE, 0xFF, (RayDesc)1);
  payload.time = uint(vk::ReadClock(SCOPE)) + query.Proceed();
  TraceRay(Scene, RAY, 0xFF, 0, 1, 0, (RayDesc)1, payload);
}
