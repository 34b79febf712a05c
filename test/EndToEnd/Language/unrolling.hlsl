// RUN: %{run-both}
// RUN: %{run-both-from-ir}
// RUN: hlslres-compile %s -T cs_6_5 -HV 202x --emit=hlslres | FileCheck %s --implicit-check-not=hlslres.variable
// Only the loop whose bound is not known is left, with its hint.
// CHECK-COUNT-1: #hlslres.loop_hint<unroll, 8>
// CHECK-NOT: loop_hint

RWStructuredBuffer<uint> Data : register(u0);
static const uint Steps[3] = {1, 2, 3};

[numthreads(1, 1, 1)]
void main() {
  uint limit = Data[0], i, sum = 0;
  // An inner bound that only the outer loop settles.
  uint local[4];
  [unroll] for (i = 0; i < 4; ++i) {
    local[i] = limit;
    [unroll] for (uint j = 0; j < i; ++j)
      local[i] += local[j];
  }
  Data[1] = local[3];

  // Exits that are not known, and a value that is used after the loop.
  [unroll] for (i = 0; i < 8; ++i) {
    if (i == 1)
      continue;
    sum += i;
    if (sum > limit)
      break;
  }
  Data[2] = sum * 10 + i;

  i = 3;
  [unroll] do {
    --i;
    [unroll] for (uint k = 0; k < Steps[i]; ++k)
      sum *= 2;
  } while (i != 0);
  Data[3] = sum;

  [unroll(8)] for (i = 0; i < limit; ++i)
    sum += i;
  Data[4] = sum;
}

// JOB: RWStructuredBuffer Data u0 : 5 0*4
// JOB: expect Data : 5 40 94 576 586
