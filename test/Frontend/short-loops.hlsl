// Loops without a hint that are unrolled, and those that stay.

// DEFINE: %{compile} = hlslres-compile %s -T cs_6_5
// RUN: %{compile} -E counted --emit=hlslres | FileCheck %s --check-prefix=STRAIGHT --implicit-check-not=hlslres.variable --implicit-check-not=cf.
// RUN: %{compile} -E counted --emit=hlslres -Od | FileCheck %s --check-prefix=LOOP
// RUN: %{compile} -E forbidden --emit=hlslres | FileCheck %s --check-prefix=LOOP
// RUN: %{compile} -E tooLong --emit=hlslres | FileCheck %s --check-prefix=LOOP
// RUN: %{compile} -E indexedAnyway --emit=hlslres | FileCheck %s --check-prefix=LOOP
// RUN: %{compile} -E bounded --emit=hlslres | not grep hlslres.variable
// STRAIGHT: hlslres.buffer.store
// LOOP: hlslres.variable
// LOOP: cf.cond_br

// RUN: %{compile} -E reduce -spirv --emit=spirv | FileCheck %s --check-prefix=BARRIERS --implicit-check-not=spirv.mlir.loop
// RUN: %{compile} -E reduce --emit=dxil | grep dxil.barrier | count 1
// BARRIERS-COUNT-3: spirv.ControlBarrier

// RUN: %{compile} -E sum -spirv --emit=spirv | FileCheck %s --check-prefix=LATCH
// The body, which has no branch, is the continue target itself.
// LATCH: spirv.mlir.loop
// LATCH: spirv.BranchConditional %{{.*}}, ^[[BODY:bb[0-9]+]], ^[[MERGE:bb[0-9]+]]
// LATCH-NEXT: ^[[BODY]]:
// LATCH-NOT: ^bb{{[0-9]+}}:
// LATCH: ^[[MERGE]]:

RWStructuredBuffer<uint> Out;
groupshared uint Shared[8];

[numthreads(1, 1, 1)] void counted() {
  uint grid[2][3];
  for (uint y = 0; y < 2; ++y)
    for (uint x = 0; x < 3; ++x)
      grid[y][x] = Out[3 * y + x];
  Out[0] = grid[1][2] * grid[0][1];
}

[numthreads(1, 1, 1)] void bounded() {
  uint row[3] = {Out[0], Out[1], Out[2]};
  for (uint x = 0; x < 3 && Out[x + 3] != 0; ++x) Out[x + 6] = row[x];
}

[numthreads(1, 1, 1)] void forbidden() {
  uint row[3];
  [loop] for (uint x = 0; x < 3; ++x) row[x] = Out[x];
  Out[0] = row[2] * row[1];
}

[numthreads(1, 1, 1)] void tooLong() {
  uint row[100];
  for (uint x = 0; x < 100; ++x) row[x] = Out[x];
  Out[0] = row[2] * row[1];
}

[numthreads(1, 1, 1)] void indexedAnyway() {
  uint row[3];
  for (uint x = 0; x < 3; ++x) row[x] = Out[x];
  Out[0] = row[Out[4]];
}

[numthreads(8, 1, 1)] void reduce(uint own : SV_GroupIndex) {
  Shared[own] = Out[own];
  for (uint half_ = 4; half_ > 0; half_ >>= 1) {
    GroupMemoryBarrierWithGroupSync();
    if (own < half_) Shared[own] += Shared[own + half_];
  }
  Out[own] = Shared[own];
}

[numthreads(1, 1, 1)] void sum() {
  uint total = 0;
  for (uint index = Out[0]; index != 0; --index) total += Out[index];
  Out[0] = total;
}
