// clang's fast-math flags promise that none of this happens.
// RUN: %{run-both}
// RUN: %{run-both-from-ir}

StructuredBuffer<float> In : register(t0);
RWStructuredBuffer<uint4> Tests : register(u1);
RWStructuredBuffer<float4> Values : register(u2);

[numthreads(3, 1, 1)]
void main(uint index : SV_GroupIndex) {
  float x = In[index];
  Tests[index] = uint4(isnan(x), isinf(x), x != x, !(x < 2));
  Values[index] = float4(min(x, 2.0), max(x, 2.0), saturate(x), x + 1);
}

// JOB: StructuredBuffer In t0 : f32 nan inf -3
// JOB: RWStructuredBuffer Tests u1 : 0*12
// JOB: RWStructuredBuffer Values u2 : 0*12
// JOB: expect Tests : 1 0 1 1  0 1 0 1  0 0 0 0
// JOB: expect Values : f32 2 2 0 nan  2 inf 1 inf  -3 2 0 -2
