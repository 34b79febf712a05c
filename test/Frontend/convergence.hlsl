// RUN: hlslres-compile %s -T cs_6_5 -E inside --emit=hlslres -o - | FileCheck %s --check-prefix=INSIDE
// RUN: hlslres-compile %s -T cs_6_5 -E inside -spirv --emit=hlslres -o - | FileCheck %s --check-prefix=INSIDE
// RUN: hlslres-compile %s -T cs_6_5 -E after --emit=hlslres -o - | FileCheck %s --check-prefix=AFTER
// RUN: hlslres-compile %s -T cs_6_5 -E after -spirv --emit=hlslres -o - | FileCheck %s --check-prefix=AFTER

RWBuffer<uint> Values;
uint count() { return WaveActiveSum(1); }

// INSIDE: hlslres.wave.reduce sum
// INSIDE: hlslres.convergence_guard
[numthreads(8, 1, 1)]
void inside(uint lane : SV_GroupIndex) {
  for (uint i = 0;; ++i) {
    if (Values[i] != lane)
      continue;
    Values[lane] = count();
    break;
  }
}

// AFTER: hlslres.wave.reduce sum
// AFTER-NOT: hlslres.convergence_guard
[numthreads(8, 1, 1)]
void after(uint lane : SV_GroupIndex) {
  for (uint i = 0;; ++i)
    if (Values[i] == lane)
      break;
  Values[lane] = count();
}
