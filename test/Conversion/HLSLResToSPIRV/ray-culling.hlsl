// The capability for culling does not stand in for that of a pipeline.
// RUN: hlslres-compile %s -T lib_6_5 -spirv -fspv-target-env=vulkan1.2 -Fo %t.spv
// RUN: %{spirv-val} --target-env vulkan1.2 %t.spv && spirv-dis %t.spv | FileCheck %s

// CHECK-DAG: OpCapability RayTraversalPrimitiveCullingKHR
// CHECK-DAG: OpCapability RayTracingKHR
// CHECK-DAG: OpExtension "SPV_KHR_ray_tracing"

RaytracingAccelerationStructure Scene;
struct Payload { uint status; };

[shader("miss")] void miss(inout Payload payload) {
  RayQuery<RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES> query;
  query.TraceRayInline(Scene, 0, 0xFF, (RayDesc)1);
  payload.status = query.Proceed();
}
