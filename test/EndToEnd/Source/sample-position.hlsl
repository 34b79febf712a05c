// RUN: %{run-both}

#include "../Inputs/expect.h"

Texture2DMS<float> Image : register(t1);

[numthreads(1, 1, 1)] void main() {
  EXPECT(Image.GetSamplePosition(ZERO) * 16 == float2(-2, -6));
  EXPECT(Image.GetSamplePosition(ZERO + 3) * 16 == float2(2, 6));
  EXPECT(Image.GetSamplePosition(ZERO + 4) == 0);
}

// JOB: Texture2DMS Image t1 format=f32 size=1x1 : f32 1
// JOB: RWStructuredBuffer Out u0 : 0 0 0
// JOB: expect Out : 0 3 0
