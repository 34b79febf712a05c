// RUN: hlslres-compile %s -T cs_6_5 --emit=spirv -Wno-binding-overlap | FileCheck %s --implicit-check-not=aliased
// RUN: hlslres-compile %s -T cs_6_5 -spirv -Wno-binding-overlap -Fo %t.spv && %{spirv-val} --target-env vulkan1.0 %t.spv

// CHECK: @Words {{.*}}aliased
[[vk::binding(0)]] RWStructuredBuffer<uint> Words;
// CHECK: @Reals {{.*}}aliased
[[vk::binding(0)]] StructuredBuffer<float> Reals;
// Memory that nothing writes needs no mark.
[[vk::binding(1)]] StructuredBuffer<uint> First;
[[vk::binding(1)]] StructuredBuffer<int> Second;

[numthreads(1, 1, 1)] void main() { Words[0] = Reals[0] + First[0] + Second[0]; }
