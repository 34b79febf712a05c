// Clang copies these in loops that count in 64 bits.
// RUN: %{run-both}
// RUN: %{run-both-from-ir}
// RUN: hlslres-compile %s -T cs_6_5 -spirv | FileCheck %s --implicit-check-not=Int64
// RUN: hlslres-compile %s -T cs_6_5 -spirv -Od | FileCheck %s --implicit-check-not=Int64
// CHECK: [Shader]

RWStructuredBuffer<uint> Out : register(u0);

typedef uint Few[3];
typedef uint Many[100];

Few makeFew(uint first) {
  Few values = {first, first + 1, first + 2};
  return values;
}
Many makeMany(uint step) {
  Many values;
  for (uint i = 0; i < 100; ++i)
    values[i] = i * step;
  return values;
}

[numthreads(1, 1, 1)]
void main() {
  Few few = makeFew(Out[0]);
  Many many = makeMany(Out[1]);
  Out[1] = many[Out[0] + 94];
  Out[0] = few[2];
}

// JOB: RWStructuredBuffer Out u0 : 5 3
// JOB: expect Out : 7 297
