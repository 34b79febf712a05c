// What both ways from a branch compute moves in front of it, and nothing else does.

// DEFINE: %{check} = hlslres-compile %s -T cs_6_5 --emit=hlslres
RWStructuredBuffer<uint> Out;

// RUN: %{check} -E arms | FileCheck %s --check-prefix=SHARED
// RUN: %{check} -E armAndJoin | FileCheck %s --check-prefix=SHARED
// SHARED: hlslres.buffer.load
// SHARED: arith.muli
// SHARED: cf.cond_br
// SHARED-NOT: arith.muli
[numthreads(8, 1, 1)] void arms(uint i : SV_GroupIndex) {
  if (i < 2) Out[1] = Out[i] * i;
  else       Out[2] = Out[i] * i;
}

[numthreads(8, 1, 1)] void armAndJoin(uint i : SV_GroupIndex) {
  uint x = Out[i];
  if (i < 2) Out[1] = x * i;
  Out[2] = x * i;
}

// RUN: %{check} -E notAlways | FileCheck %s --check-prefix=APART
// RUN: %{check} -E afterStore | FileCheck %s --check-prefix=APART
// RUN: %{check} -E overLanes | FileCheck %s --check-prefix=APART
// APART: cf.cond_br
// APART-COUNT-2: arith.muli
[numthreads(8, 1, 1)] void notAlways(uint i : SV_GroupIndex) {
  if (i < 2)      Out[1] = i * i;
  else if (i > 5) Out[2] = i * i;
}

[numthreads(8, 1, 1)] void afterStore(uint i : SV_GroupIndex) {
  if (i < 2) {
    Out[1] = Out[i] * i;
  } else {
    Out[3] = 1;
    Out[2] = Out[i] * i;
  }
}

[numthreads(8, 1, 1)] void overLanes(uint i : SV_GroupIndex) {
  if (i < 2) Out[1] = WaveActiveSum(i) * i;
  else       Out[2] = WaveActiveSum(i) * i;
}

// The index is uniform only inside each arm.
// RUN: %{check} -E chosen -Wno-non-uniform-index | FileCheck %s --check-prefix=HANDLES
// RUN: %{check} -E chosen -Wno-non-uniform-index --emit=dxil | FileCheck %s --check-prefix=HANDLES
// RUN: %{check} -E chosen -Wno-non-uniform-index --emit=spirv -spirv | FileCheck %s --check-prefix=CHAINS
// HANDLES: cond_br
// HANDLES-COUNT-2: buffer{{.}}load
// CHAINS: BranchConditional
// CHAINS-COUNT-2: spirv.Load "UniformConstant"
Buffer<uint> Tables[2];
[numthreads(8, 1, 1)] void chosen(uint i : SV_GroupIndex) {
  uint half_ = i / 4;
  if (i < 4) Out[1] = Tables[half_][0];
  else       Out[2] = Tables[half_][0];
}
