// A texture of vectors after one of scalars.
// RUN: %{run-both}

Texture2D<float> Depth : register(t0);
Texture2D<float2> Motion : register(t1);
RWStructuredBuffer<float> Out : register(u2);

[numthreads(1, 1, 1)]
void main() { Out[0] = Depth[uint2(0, 0)] * Motion[uint2(0, 0)].y; }

// JOB: Texture2D Depth t0 format=f32 size=1x1 : 2
// JOB: Texture2D Motion t1 format=f32x2 size=1x1 : 3 5
// JOB: RWStructuredBuffer Out u2 : 0
// JOB: expect Out : f32 10
