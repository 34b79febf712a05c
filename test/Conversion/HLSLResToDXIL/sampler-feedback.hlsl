// RUN: hlslres-compile %s -T ps_6_7 -Fo %t.dxil -Fc - | FileCheck %s
// RUN: %if dxv %{ %{dxv} %t.dxil %}

FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> Least;
FeedbackTexture2DArray<SAMPLER_FEEDBACK_MIP_REGION_USED> Regions;
Texture2D<uint> Image;
Texture2DArray Layers;
SamplerState Sampler;

uint4 main() : SV_Target {
  // CHECK: writeSamplerFeedback(i32 174, {{.*}}, float 1.000000e+00, float 2.000000e+00, float undef, float undef, float 3.000000e+00)
  Least.WriteSamplerFeedback(Image, Sampler, float2(1, 2), 3);
  // CHECK: writeSamplerFeedbackBias(i32 175, {{.*}}, float undef, float 4.000000e+00, float undef)
  Least.WriteSamplerFeedbackBias(Image, Sampler, 1, 4);
  // CHECK: writeSamplerFeedbackLevel(i32 176, {{.*}}, float 3.000000e+00, float undef, float 5.000000e+00)
  Regions.WriteSamplerFeedbackLevel(Layers, Sampler, float3(1, 2, 3), 5);
  // CHECK: writeSamplerFeedbackGrad(i32 177, {{.*}}, float 6.000000e+00, float 6.000000e+00, float undef, float 7.000000e+00, float 7.000000e+00, float undef, float undef)
  Regions.WriteSamplerFeedbackGrad(Layers, Sampler, 1, 6, 7);
  // CHECK: textureGatherRaw.i32(i32 223, {{.*}}, i32 1, i32 -1)
  return Image.GatherRaw(Sampler, 0.5, int2(1, -1));
}
