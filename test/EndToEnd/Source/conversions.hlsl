// RUN: %{run-both} -Wno-conversion

#include "../Inputs/expect.h"

struct Pair { int a; float b; };
struct Triple { float2 xy; int z; };
struct Base { uint id; };
struct Derived : Base { uint extra; };
uint identify(Base base) { return base.id; }

[numthreads(1, 1, 1)] void main() {
  float4 v = float4(1.5, -2.5, 3, 0) + ZERO;
  float2 cut = v;
  int2 size = int2(5, 7) + ZERO;
  size *= 0.5;
  bool2 flags = v.zw;
  Triple triple = (Triple)v;
  Pair pair = (Pair)triple, filled = (Pair)v.x;
  float listed[] = {pair, v.zw, {7, {8}}};
  Derived derived = {4, 5};
  int longer[3] = {1, 2, 3}, shorter[2] = {8, 9};
  (int[2])longer = shorter;
  EXPECT(cut == float2(1.5, -2.5));
  EXPECT(size == int2(2, 3));
  EXPECT((v > 0) * v == float4(1.5, 0, 3, 0));
  EXPECT((v.y > 0) - (v.y < 0) == -1);
  EXPECT(flags.x << 3 == 8 && ~flags.y == -1);
  EXPECT(flags + flags == int2(2, 0));
  EXPECT(256 + ZERO >> int2(4, 8) == int2(16, 1));
  EXPECT(triple.z == 3 && pair.a == 1 && pair.b == -2.5);
  EXPECT(filled.a == 1 && filled.b == 1.5);
  EXPECT(float3(listed[1], listed[2], listed[5]) == float3(-2.5, 3, 8));
  EXPECT(identify(derived) + ((Base)derived).id == 8);
  EXPECT(int3(longer[0], longer[1], longer[2]) == int3(8, 9, 3));
  EXPECT((int)-2.5f == -2 && (bool)0.25f);
}

// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 13 0
