// As with DXC, a product with the constant 0 is 0 unless it is precise. So `Off` needs no binding.
// RUN: %{run-both}

#define STRENGTH 0

RWStructuredBuffer<float> Data : register(u0);
StructuredBuffer<float2> Off : register(t1);

[numthreads(1, 1, 1)] void main() {
  float infinity = Data[0];
  Data[1] = infinity * STRENGTH + mad(STRENGTH, infinity, 2) + (Off[0] * STRENGTH).y;
  precise float exact = infinity * STRENGTH;
  Data[2] = isnan(exact);
}

// JOB: RWStructuredBuffer Data u0 : f32 0x7f800000 9 9
// JOB: expect Data : f32 _ 2 _
// JOB: d3d12 expect Data : f32 _ _ 1
