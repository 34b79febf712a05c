// Clang constructs a local array of resources in a loop over pointers.
// RUN: %{run-both}
// RUN: %{run-both-from-ir}
// RUN: hlslres-compile %s -T cs_6_5 --emit=hlslres | not grep cf.

RWStructuredBuffer<uint> First : register(u0), Second : register(u1);

[numthreads(1, 1, 1)]
void main() {
  RWStructuredBuffer<uint> both[2];
  both[0] = First;
  both[1] = Second;
  both[1][0] = both[0][0] + 1;
}

// JOB: RWStructuredBuffer First u0 : 6
// JOB: RWStructuredBuffer Second u1 : 0
// JOB: expect Second : 7
