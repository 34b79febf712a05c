// RUN: hlslres-compile %s -T cs_6_5 -Frs - -Fo %t.dxil | FileCheck %s
// RUN: hlslres-compile %s -T ps_6_0 -D PIXEL -Frs - -Fo %t.dxil | FileCheck %s
// RUN: hlslres-compile %s -T cs_6_5 -D LOOSE -Frs - -Fo %t.dxil | FileCheck %s --check-prefix=LOOSE
// RUN: hlslres-compile %s -T cs_6_5 --binding-policy=dxc -Frs - -Fo %t.dxil | FileCheck %s --check-prefix=DXC

// They take the register of $Globals, or the next one, and so move nothing.
// CHECK: RootConstants(num32BitConstants = 3, b1
// LOOSE: RootConstants(num32BitConstants = 3, b2
// To DXC they are loose globals.
// DXC: DescriptorTable(UAV(u0), CBV(b0), CBV(b1))

// RUN: hlslres-compile %s -T cs_6_5 --emit=hlslres -o %t.mlir
// RUN: hlslres-compile %t.mlir -spirv -Fo %t.spv && spirv-dis %t.spv | FileCheck %s --check-prefix=STORED
// STORED: %Push = OpVariable {{.*}} PushConstant

// Only Vulkan is limited to one block.
// RUN: hlslres-compile %s -T cs_6_5 -D SECOND -Fo %t.dxil

struct Settings { float2 offset; float scale; };
[[vk::push_constant]] Settings Push;
#ifdef SECOND
[[vk::push_constant]] Settings Second;
#endif
cbuffer View { float zoom; }
#ifdef LOOSE
float loose;
#else
static const float loose = 0;
#endif
RWBuffer<float> Out;

#ifndef PIXEL
[numthreads(1, 1, 1)]
#endif
void main() { Out[0] = Push.scale * zoom + loose; }
