// As with DXC, a bare matrix is loaded from a byte-address buffer by rows for
// Direct3D, and by columns for Vulkan. Stores and members go by columns.
// RUN: %{run-both}

#include "../Inputs/expect.h"

RWByteAddressBuffer Bytes : register(u1);
RWStructuredBuffer<int> Loaded : register(u2);

struct Holder {
  int2x2 m;
};

[numthreads(1, 1, 1)] void main() {
  int2x3 m = Bytes.Load<int2x3>(0);
  Loaded[0] = m[0][1];
  Loaded[1] = m[1][0];
  EXPECT(Bytes.Load<Holder>(0).m == int2x2(1, 3, 2, 4));
  Bytes.Store(0, int2x2(10, 20, 30, 40));
  EXPECT(Bytes.Load(4) == 30);
}

// JOB: RWByteAddressBuffer Bytes u1 : 1 2 3 4 5 6
// JOB: RWStructuredBuffer Loaded u2 : 0 0
// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 2 0
// JOB: d3d12 expect Loaded : 2 4
// JOB: vulkan expect Loaded : 3 2
