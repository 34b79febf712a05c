// RUN: hlslres-compile %s -T cs_6_5 -Fo %t.dxil -Fspv %t.spv -WX --describe | FileCheck %s --check-prefixes=CHECK,LLVM
// RUN: hlslres-compile %s -T cs_6_5 -Fo %t.dxil -Fspv %t.spv -WX --describe --binding-policy=portable \
// RUN:   | FileCheck %s --check-prefixes=CHECK,PORTABLE

#ifdef __spirv__
Buffer<float> OnlyVulkan;
#endif

// CHECK: Both {{.*}} t3, space1 set 2, binding 7
[[vk::binding(7, 2)]] Buffer<float> Both : register(t3, space1);

// CHECK: Hidden {{.*}} t0, space0 set 0, binding 5
#ifdef __spirv__
[[vk::binding(5)]]
#endif
Buffer<float> Hidden : register(t0);

// CHECK: Out {{.*}} u0, space0 set 0, binding 0
RWBuffer<float> Out;
// CHECK: Last {{.*}} t1, space0 set 0, binding 1
Buffer<float> Last;
// LLVM: Block {{.*}} b0, space0 set 0, binding 2
// PORTABLE: Block {{.*}} b2, space0 set 0, binding 2
cbuffer Block { float scale; }

[numthreads(1, 1, 1)]
void main() { Out[0] = (Both[0] + Hidden[0] + Last[0]) * scale; }
