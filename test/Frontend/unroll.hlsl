// RUN: hlslres-compile %s -T cs_6_5 --emit=hlslres -o - | FileCheck %s
// RUN: hlslres-compile %s -T cs_6_5 -Od --emit=hlslres -o - | FileCheck %s

RWBuffer<uint> Values;

// CHECK-COUNT-3: hlslres.buffer.store
// CHECK: cf.cond_br
// CHECK: hlslres.buffer.store
// CHECK-NOT: hlslres.buffer.store
[numthreads(1, 1, 1)]
void main() {
  [unroll] for (uint i = 1; i <= 2; ++i)
    [unroll] for (uint j = 0; j < i; ++j)
      Values[4 * i + j] = j;
  for (uint k = 0; k < 2; ++k)
    Values[k] = k;
}
