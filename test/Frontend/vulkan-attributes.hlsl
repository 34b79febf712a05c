// DEFINE: %{compile} = hlslres-compile %s -T ps_6_0 -Fo %t.out
// DEFINE: %{refuse} = not %{compile} -spirv 2>&1

// RUN: %{compile} -spirv -E decorated && spirv-dis %t.out | grep "OpDecorate %Decorated Volatile"
// RUN: %{compile} -spirv -E decoratedConstants && spirv-dis %t.out | grep "OpDecorate %Constants Volatile"

// An attribute that would change the shader is not dropped.
// RUN: %{refuse} -E numbered | grep "vulkan-attributes.hlsl:.* error: 'vk::unheard_of' is not supported"

// RUN: %{compile} -spirv -E blended && %{spirv-val} %t.out && spirv-dis %t.out | FileCheck %s --check-prefix=BLENDED
// BLENDED-DAG: %out_var_SV_Target1 Location 0
// BLENDED-DAG: %out_var_SV_Target1 Index 1
// RUN: %{compile} -spirv -E covered && %{spirv-val} %t.out && spirv-dis %t.out | FileCheck %s --check-prefix=COVERED
// COVERED: OpCapability SampleMaskPostDepthCoverage
// COVERED: OpExecutionMode %covered PostDepthCoverage
// COVERED: OpExecutionMode %covered EarlyFragmentTests
// RUN: %{compile} -spirv -E late && %{spirv-val} %t.out && spirv-dis %t.out | FileCheck %s --check-prefix=LATE
// LATE: SPV_AMD_shader_early_and_late_fragment_tests
// LATE: EarlyAndLateFragmentTestsAMD
// LATE: StencilRefLessBackAMD

// Direct3D ignores them all.
// RUN: %{compile} -E blended && %{compile} -E covered && %{compile} -E narrow

// They do no harm on what the entry point does not use. A written format is kept.
// RUN: %{compile} -spirv -E fitting -Od
// RUN: %{compile} -spirv -E fitting && %{spirv-val} %t.out && spirv-dis %t.out | FileCheck %s --check-prefix=FITTING
// FITTING-DAG: OpTypeImage %int 2D {{.*}} Rg32i
// FITTING-DAG: OpTypeImage %float 2D {{.*}} Rgba8
// FITTING-DAG: OpTypeImage %uint 2D {{.*}} Unknown
// RUN: %{compile} -spirv -E narrow -fspv-use-unknown-image-format --describe | grep VK_FORMAT_R16G16B16A16_SFLOAT
// RUN: %{compile} -spirv -E narrowArray && spirv-dis %t.out | grep Rgba16f
// RUN: %{refuse} -E narrow -D FORMAT='"r32i"' | grep "the format 'r32i' holds another kind of number"
// RUN: %{refuse} -E doubles | grep "the format 'rgba32f' holds another kind of number"
// RUN: %{refuse} -E narrow -D FORMAT='"rgb9"' | grep "'rgb9' is no image format"
// RUN: %{compile} -spirv -E mixed && %{spirv-val} %t.out && spirv-dis %t.out | grep -c OpTypeImage | grep -x 2

#ifndef FORMAT
#define FORMAT "rgba16f"
#endif
[[vk::image_format("unknown")]] RWTexture2D<uint> Any;
[[vk::image_format(FORMAT)]] RWTexture2D<float4> Narrow;
RWTexture2D<float4> Wide;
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
[[vk::early_and_late_tests, vk::stencil_ref_less_equal_back]] uint late() : SV_StencilRef { return 1; }
[[vk::post_depth_coverage]] float4 covered() : SV_Target { return 1; }
float4 decorated() : SV_Target { return Decorated[0]; }
float4 decoratedConstants() : SV_Target { return Constant; }
float4 numbered() : SV_Target { [[vk::unheard_of(3)]] float local = 1; return local; }
float4 narrow() : SV_Target { return Narrow[uint2(0, 0)]; }
[[vk::image_format("rgba32f")]] RWTexture2D<double2> Doubles;
float4 doubles() : SV_Target { return Doubles[uint2(0, 0)].x; }
float4 narrowArray() : SV_Target { return NarrowArray[1][uint2(0, 0)]; }
float4 fitting() : SV_Target { return Fitting[uint2(0, 0)].x + Normalized[uint2(0, 0)] + Any[uint2(0, 0)]; }
float4 mixed(float x : X) : SV_Target {
  RWTexture2D<float4> image = Narrow;
  if (x > 0)
    image = Wide;
  return image[uint2(0, 0)];
}
