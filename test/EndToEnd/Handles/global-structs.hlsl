// RUN: %{run-both} --binding-policy=portable
// RUN: %if clang23 %{ %{run-both-from-ir23} --binding-policy=portable %}
// RUN: hlslres-compile %s -T cs_6_5 --emit=hlslres | FileCheck %s
// CHECK: "Scaled" {factor: i32 as unsigned, offset: i32 as unsigned, unused: i32 as unsigned}

struct Pair {
  StructuredBuffer<uint> from;
  RWStructuredBuffer<uint> to;
};
struct Scaled {
  uint factor;
  uint offset;
  uint unused;
  RWStructuredBuffer<uint> to;
};

Pair Pairs[2];
Scaled Last;

void copy(Pair pair) { pair.to[0] = pair.from[0]; }
void scale(Scaled scaled) { scaled.to[0] = scaled.to[0] * scaled.factor + scaled.offset; }

[numthreads(1, 1, 1)]
void main() {
  for (uint i = 0; i < Last.factor; ++i)
    copy(Pairs[i]);
  scale(Last);
  Last.to[1] = Last.offset;
}

// JOB: StructuredBuffer From0 t0 : 3
// JOB: RWStructuredBuffer To0 u1 : 0
// JOB: StructuredBuffer From1 t2 : 4
// JOB: RWStructuredBuffer To1 u3 : 0
// JOB: RWStructuredBuffer Last u4 : 5 0
// JOB: ConstantBuffer Globals b5 : 2 7 0 0
// JOB: expect To0 : 3
// JOB: expect To1 : 4
// JOB: expect Last : 17 7
