// RUN: %{run-both} --model=6_0
// RUN: %{run-both-from-ir} --model=6_0
// RUN: %{run-both} --model=6_6

struct Wide { uint small; int64_t whole; double real; };

RWStructuredBuffer<Wide> Data : register(u0);

[numthreads(2, 1, 1)]
void main(uint index : SV_GroupIndex) {
  Wide value = Data[index];
  Data[index].small = firstbithigh((uint64_t)value.whole);
  Data[index].whole = value.whole * (int)value.small >> 1;
  Data[index].real = value.real * 3 + value.whole;
}

// JOB: RWStructuredBuffer Data u0 : 6 _ i64 0x100000001 f64 0.5  u32 3 _ i64 -4 f64 0.25
// JOB: expect Data : 32 _ i64 0x300000003 f64 4294967298.5  u32 63 _ i64 -6 f64 -3.25
