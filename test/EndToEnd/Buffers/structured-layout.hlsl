// Each target has its own offsets and stride, and a store leaves padding alone.
// RUN: %{run-both}
// RUN: %{run-both-from-ir}

struct Inner { float2 pair; float3 triple; };
struct Outer { uint first; Inner inner; float3 list[2]; bool flag; };

StructuredBuffer<Outer> In : register(t0);
RWStructuredBuffer<Outer> Out : register(u1);

[numthreads(1, 1, 1)]
void main() {
  Outer value = In[1];
  value.list[value.first].y += value.inner.triple.z;
  value.flag = !value.flag;
  Out[0] = value;
}

// JOB: d3d12 StructuredBuffer In t0 : _*13  1 f32 2 3 4 5 6 7 8 9 10 11 12 u32 0
// JOB: d3d12 RWStructuredBuffer Out u1 : 0*13
// JOB: d3d12 expect Out : 1 f32 2 3 4 5 6 7 8 9 10 17 12 u32 1

// JOB: vulkan StructuredBuffer In t0 : _*24
// JOB:   1 _*3 f32 2 3 _ _ 4 5 6 _ 7 8 9 _ 10 11 12 _ u32 0 _*3
// JOB: vulkan RWStructuredBuffer Out u1 : 0*24
// JOB: vulkan expect Out : 1 0*3 f32 2 3 0 0 4 5 6 0 7 8 9 0 10 17 12 0 u32 1 0*3
