// RUN: not hlslres-compile %s -T cs_6_5 -spirv -o - 2>&1 | FileCheck %s
// RUN: hlslres-compile %s -T cs_6_5 -spirv -fvk-use-gl-layout -o %t.spv

struct Inner { uint id; int2 pair; };
struct Outer { float2 first; Inner inner; };
// CHECK: straddling-member.hlsl:[[@LINE+1]]:{{.*}}error: in 'Items': member 'pair' would cross a 16-byte boundary
RWStructuredBuffer<Outer> Items;

[numthreads(1, 1, 1)] void main() { Items[0].inner.pair = 1; }
