// The destination of an atomic is known from the store that follows its call.
// Clang's optimiser must neither remove that store nor forward its value.
// DEFINE: %{optimise} = clang --driver-mode=dxc -T cs_6_5 -O3 -I %{source}/share/hlslres -Xclang -emit-llvm %s -Fc %t.ll
// RUN: %{optimise}
// RUN: hlslres-compile %t.ll -Fo %t.dxil -Fspv %t.spv
// RUN: hlslres-dxil-run %s %t.dxil
// RUN: hlslres-vulkan-run %s %t.spv

// Without the prelude's marker, the only store left is the one to Copy.
// RUN: %{optimise} -Xclang -U__OPTIMIZE__
// RUN: not hlslres-compile %t.ll -Fo %t.dxil 2>&1 | FileCheck %s
// CHECK: error: cannot find the destination of 'InterlockedXor'

RWStructuredBuffer<uint> Out : register(u0);
groupshared uint Tile[2], Copy[2];

[numthreads(2, 1, 1)]
void main(uint index : SV_GroupIndex) {
  Tile[index] = Out[index];
  Copy[index] = 1;
  uint original;
  InterlockedXor(Tile[index], 3, original);
  uint changed = Tile[index];
  Tile[index] = original;
  Copy[index] = changed;
  GroupMemoryBarrierWithGroupSync();
  Out[index] = 100 * Tile[1 - index] + Copy[1 - index];
  InterlockedMax(Out[index], 600);
  Out[index + 2] = Out[index] + 1;
}

// JOB: RWStructuredBuffer Out u0 : 5 8 0 0
// JOB: expect Out : 811 600 812 601
