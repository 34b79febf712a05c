// RUN: not hlslres-compile %s -T cs_6_5 -DROUNDED -o - 2>&1 | FileCheck %s --check-prefix=ROUNDED
// RUN: not hlslres-compile %s -T cs_6_5 -DBITS -o - 2>&1 | FileCheck %s --check-prefix=BITS
// RUN: not hlslres-compile %s -T cs_6_5 -HV 2018 -o - 2>&1 | FileCheck %s --check-prefix=SKIPPED
// RUN: hlslres-compile %s -T cs_6_5 -Fo %t.dxil 2>&1 | FileCheck %s --check-prefix=SIZE --implicit-check-not=warning

RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)] void main() {
  int count = Out[0];
#if defined(ROUNDED)
  int2x2 whole = {1, 2, 3, count};
  // ROUNDED: refused.hlsl:[[@LINE+1]]:{{.*}}error: clang would round the float of this '*' first
  float2x2 halves = whole * 0.5;
#elif defined(BITS)
  bool2 flags = count;
  // BITS: refused.hlsl:[[@LINE+1]]:{{.*}}error: clang computes this '+' of bools in one bit
  flags += flags;
#endif
  // SKIPPED: refused.hlsl:[[@LINE+1]]:{{.*}}error: before HLSL 2021 this is always evaluated
  bool both = count > 1 && ++count > 5;
  // SIZE: refused.hlsl:[[@LINE+1]]:{{.*}}warning: clang 22 pads vectors
  Out[0] = both + count + sizeof(float3) + sizeof(float4);
}
