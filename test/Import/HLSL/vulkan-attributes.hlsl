// REQUIRES: clang23
// DEFINE: %{compile} = hlslres-compile %s -T ps_6_0 --clang=%{clang23} -Fo %t.out
// DEFINE: %{refuse} = not %{compile} -spirv 2>&1

// An attribute that would change the shader is not dropped.
// RUN: %{refuse} -E blended | FileCheck %s -DNAME=index
// RUN: %{refuse} -E blendedParameter | FileCheck %s -DNAME=index
// RUN: %{refuse} -E covered | FileCheck %s -DNAME=post_depth_coverage
// RUN: %{refuse} -E decorated | FileCheck %s -DNAME=ext_decorate
// RUN: %{refuse} -E decoratedConstants | FileCheck %s -DNAME=ext_decorate
// CHECK: vulkan-attributes.hlsl:{{[0-9]+}}:{{[0-9]+}}: error: 'vk::[[NAME]]' is not supported
// RUN: %{refuse} -E narrow | FileCheck %s --check-prefix=FORMAT
// RUN: %{refuse} -E narrow -Od | FileCheck %s --check-prefix=FORMAT
// RUN: %{refuse} -E narrowArray | FileCheck %s --check-prefix=FORMAT

// Direct3D ignores them all.
// RUN: %{compile} -E blended && %{compile} -E covered && %{compile} -E narrow

// They do no harm on what the entry point does not use, nor does a format that holds.
// RUN: %{compile} -spirv -E fitting -Od
// RUN: %{compile} -spirv -E fitting && spirv-dis %t.out | FileCheck %s --check-prefix=FITTING
// FITTING-DAG: OpTypeImage %int 2D {{.*}} Rg32i
// FITTING-DAG: OpTypeImage %float 2D {{.*}} Unknown
// RUN: %{compile} -spirv -E narrow -fspv-use-unknown-image-format
// RUN: spirv-dis %t.out | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: OpTypeImage %float 2D {{.*}} Unknown

// FORMAT: error: 'vk::image_format' {{.*}} -fspv-use-unknown-image-format to bind a view of 'rgba16f'
[[vk::image_format("rgba16f")]] RWTexture2D<float4> Narrow;
[[vk::image_format("rgba16f")]] RWTexture2D<float4> NarrowArray[2];
[[vk::image_format("rg32i")]] RWTexture2D<int2> Fitting;
[[vk::image_format("rgba8")]] RWTexture2D<unorm float4> Normalized;
[[vk::ext_decorate(21)]] RWStructuredBuffer<float> Decorated;
[[vk::ext_decorate(21)]] cbuffer Constants { float Constant; }

struct Sources {
  [[vk::location(0), vk::index(0)]] float4 color : SV_Target0;
  [[vk::location(0), vk::index(1)]] float4 weight : SV_Target1;
};

Sources blended() { return (Sources)1; }
void blendedParameter([[vk::index(1)]] out float4 color : SV_Target) { color = 1; }
[[vk::post_depth_coverage]] float4 covered() : SV_Target { return 1; }
float4 decorated() : SV_Target { return Decorated[0]; }
float4 decoratedConstants() : SV_Target { return Constant; }
float4 narrow() : SV_Target { return Narrow[uint2(0, 0)]; }
float4 narrowArray() : SV_Target { return NarrowArray[1][uint2(0, 0)]; }
float4 fitting() : SV_Target { return Fitting[uint2(0, 0)].x + Normalized[uint2(0, 0)]; }
