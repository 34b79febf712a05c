// RUN: %{run-both}
// RUN: %{run-both-from-ir}

StructuredBuffer<uint4> In : register(t0);
RWStructuredBuffer<uint4> Out : register(u1);
groupshared int Lowest;

[numthreads(1, 1, 1)]
void main() {
  uint4 u = In[0];
  int4 s = u;
  Out[0] = uint4(min(s.y, 1), min(u.y, 1), abs(s.y), sign(u.y));
  Out[1] = uint4(firstbithigh(u.y), firstbithigh(s.y), firstbitlow(u.z), countbits(u.w));
  Out[2] = AddUint64(u.yxyx, u.xxzz);
  Out[3] = uint4(dot4add_u8packed(u.w, u.y, 1), dot4add_i8packed(u.w, u.y, 1), any(u == 8), all(u - 8));
  Out[4] = msad4(u.w, uint2(u.w, 0), 0);

  uint4 before;
  Lowest = 5;
  InterlockedMin(Lowest, s.y, before.x);
  InterlockedCompareExchange(Lowest, -2, 7, before.y);
  InterlockedMax(Out[5].z, u.y, before.z);
  before.w = Lowest;
  Out[6] = before;
}

// JOB: StructuredBuffer In t0 : 3 0xFFFFFFFE 8 0x04030201
// JOB: RWStructuredBuffer Out u1 : 1*28
// JOB: expect Out : i32 -2 1 2 1  31 0 3 5  1 7 6 12  2550 -10 1 0  0 7 11 12  1 1 -2 1  5 -2 1 7
