// The executor stops at what a device might get away with.
// RUN: hlslres-compile %s -T cs_6_5 -E outside -Fo %t
// RUN: not hlslres-dxil-run %s %t 2>&1 | FileCheck %s --check-prefix=OUTSIDE
// RUN: hlslres-compile %s -T cs_6_5 -E unmarked -Wno-non-uniform-index -Fo %t
// RUN: not hlslres-dxil-run %s %t 2>&1 | FileCheck %s --check-prefix=UNMARKED
// RUN: sed 's|^// JOB: print|// JOB: allow-unmarked-indices\n&|' %s > %t.job
// RUN: hlslres-dxil-run %t.job %t | FileCheck %s --check-prefix=ALLOWED
// RUN: hlslres-compile %s -T cs_6_5 -E parted -Fo %t
// RUN: not hlslres-dxil-run %s %t 2>&1 | FileCheck %s --check-prefix=PARTED

RWStructuredBuffer<uint> Out[2] : register(u0);
groupshared uint Cells[4];

// OUTSIDE: an access at byte 16 of a variable of 16 bytes
[numthreads(5, 1, 1)]
void outside(uint index : SV_GroupIndex) {
  Cells[index] = index;
  Out[0][0] = Cells[0];
}

// UNMARKED: the handle of Out differs between lanes but is not marked non-uniform
// ALLOWED: Out[0]: 1
[numthreads(2, 1, 1)]
void unmarked(uint index : SV_GroupIndex) { Out[index][0] = 1; }

// PARTED: the threads of a group do not reach the same barrier
[numthreads(2, 1, 1)]
void parted(uint index : SV_GroupIndex) {
  if (index) {
    Out[0][0] = 1;
    GroupMemoryBarrierWithGroupSync();
  }
  Out[1][0] = 2;
  GroupMemoryBarrierWithGroupSync();
}

// JOB: RWStructuredBuffer Out[0] u0 : 0
// JOB: RWStructuredBuffer Out[1] u0 : 0
// JOB: print Out[0] u32
