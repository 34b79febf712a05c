// RUN: not hlslres-compile %s -T cs_6_5 -E list -o - 2>&1 | FileCheck %s --check-prefix=LIST
// RUN: not hlslres-compile %s -T cs_6_5 -E straddle -DSTRADDLE -spirv -o - 2>&1 | FileCheck %s --check-prefix=STRADDLE
// RUN: hlslres-compile %s -T cs_6_5 -E straddle -DSTRADDLE -spirv -fvk-use-gl-layout -o %t.spv

#ifdef STRADDLE
struct Inner { uint id; int2 pair; };
struct Outer { float2 first; Inner inner; };
// STRADDLE: refused-layouts.hlsl:[[@LINE+1]]:{{.*}}error: in 'Items': member 'pair' would cross a 16-byte boundary
RWStructuredBuffer<Outer> Items;

[numthreads(1, 1, 1)] void straddle() { Items[0].inner.pair = 1; }
#else
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)] void list() {
  float4 lanes = Out[0];
  float2x2 square = {lanes};
  // LIST: refused-layouts.hlsl:[[@LINE+1]]:{{.*}}error: clang 22 lists a matrix's elements in the wrong order
  float4 listed = {square};
  Out[0] = listed;
}
#endif
