// REQUIRES: clang23
// RUN: hlslres-compile %s -T cs_6_0 -WX --clang=%{clang23} --emit=hlslres | FileCheck %s

groupshared uint Count;
RWBuffer<uint> Out;

// CHECK: hlslres.atomic add
[numthreads(4, 1, 1)]
void main() {
  InterlockedAdd(Count, 1);
  Out[0] = Count;
}
