// RUN: %{run-both}
// RUN: hlslres-compile %s -T cs_6_5 --emit=hlslres | FileCheck %s
// Only the copies that are changed, or whose source may be, stay in memory.
// CHECK-COUNT-2: hlslres.variable
// CHECK-NOT: hlslres.variable

#include "../Inputs/expect.h"

struct Cluster { int count; int items[3]; };
struct Surface { int own; Cluster cluster; };
struct Glyph { uint place : 32; uint code : 16; bool isBold : 1; int slant : 15; };

StructuredBuffer<Cluster> Clusters : register(t1);
RWStructuredBuffer<Cluster> Changing : register(u2);
RWByteAddressBuffer Bytes : register(u3);

Cluster fetch(int index) { return Clusters[index]; }
int pick(Cluster cluster, int index) { return cluster.items[index]; }

[numthreads(1, 1, 1)] void main() {
  int zero = ZERO, total = 0;
  Surface surface;
  surface.cluster = fetch(zero + 1);
  surface.own = 9;
  EXPECT(pick(surface.cluster, zero + 2) == 22 && surface.cluster.count == 2);
  for (int index = zero; index < zero + 2; ++index) {
    Cluster cluster = Clusters[index];
    total += cluster.items[cluster.count];
  }
  EXPECT(total == 11 + 22);

  Cluster changed = Clusters[zero];
  changed.items[1] = 5;
  EXPECT(changed.items[zero + 1] == 5 && changed.items[zero] == 10);
  Cluster before = Changing[0];
  Changing[0].items[zero] = 7;
  EXPECT(before.items[zero] == 30);

  Glyph glyph = {3, uint(zero + 0x1234), true, -2};
  Bytes.Store(0, glyph);
  glyph = Bytes.Load<Glyph>(8);
  EXPECT(glyph.code == 0xABCD && !glyph.isBold && glyph.slant == -1);
  EXPECT(msad4(0x01000305 + zero, uint2(0x08060402, 0x100E0C0A), uint4(0, 100, 200, 300)) ==
         uint4(11, 113, 217, 323));
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: StructuredBuffer Clusters t1 : 1 10 11 12  2 20 21 22
// JOB: RWStructuredBuffer Changing u2 : 0 30 31 32
// JOB: RWByteAddressBuffer Bytes u3 : u32 9 9 4 0xFFFEABCD
// JOB: expect Out : 0 6 0
// JOB: expect Bytes : u32 3 0xFFFD1234 4 0xFFFEABCD
