// Facts of the source that decide DXC's numbers.

// RUN: hlslres-compile %s -T cs_6_5 -spirv -Fo %t --binding-policy=dxc -WX --describe \
// RUN:   -auto-binding-space 1 -fvk-b-shift 20 all | FileCheck %s

RWBuffer<float> NeverMentioned[2] : register(u0);
// CHECK: $Globals {{.*}} set 1, binding 1
float loose;
// CHECK: Pinned {{.*}} set 1, binding 2
[[vk::binding(2)]] cbuffer Pinned { float pinned; }
// CHECK: InSpace0 {{.*}} set 0, binding 0
Buffer<float> InSpace0 : register(space0);
// The entry point mentions `Copied` and `Third` before `helper` mentions `First`.
// CHECK: First {{.*}} set 1, binding 3, counter 8
// CHECK: Copied {{.*}} set 1, binding 4{{$}}
// CHECK: Third[2] {{.*}} set 1, binding 5, counter 7
RWStructuredBuffer<float> First, Copied, Third[2];

float helper(RWStructuredBuffer<float> buffer) { return buffer[First.IncrementCounter()]; }

[numthreads(1, 1, 1)]
void main() {
  float sum = helper(Copied) + loose + pinned + InSpace0[0];
  Third[1][Third[1].IncrementCounter()] = sum;
}

// RUN: hlslres-compile %s -T cs_6_5 -spirv -Fo %t --binding-policy=dxc -D NESTED 2>&1 | FileCheck %s --check-prefix=NESTED
// RUN: hlslres-compile %s -T cs_6_5 -Fo %t -D NESTED -WX
#ifdef NESTED
// NESTED: warning: 'Inner' is declared inside a cbuffer, so implicit bindings may differ from DXC's
cbuffer Outer { float outer; Buffer<float> Inner; }
#endif
