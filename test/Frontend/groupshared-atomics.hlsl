// RUN: hlslres-compile %s -T cs_6_0 -WX --emit=hlslres | FileCheck %s

groupshared uint Count;
RWBuffer<uint> Out;

// CHECK: hlslres.atomic add
[numthreads(4, 1, 1)]
void main() {
  InterlockedAdd(Count, 1);
  Out[0] = Count;
}
