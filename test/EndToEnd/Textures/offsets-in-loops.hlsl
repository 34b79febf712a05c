// The loops over the offset are unrolled, and the one around them is not.
// RUN: %{run-both}
// RUN: hlslres-compile %s -T cs_6_5 --emit=hlslres | FileCheck %s
// CHECK-COUNT-4: hlslres.texture.sample
// CHECK-NOT: hlslres.texture.sample

Texture2D<float> Image : register(t0);
sampler Nearest : register(s1);
RWStructuredBuffer<float> Out : register(u2);

[numthreads(1, 1, 1)]
void main() {
  for (int round = 0; round < 2; ++round)
    for (int y = 0; y < 2; ++y)
      for (int x = 0; x < 2; ++x)
        Out[round] = Out[round] * 10 + Image.SampleLevel(Nearest, float2(0.25, 0.25), 0, int2(x, y));
}

// JOB: Texture2D Image t0 format=f32 size=2x2 : 1 2 3 4
// JOB: Sampler Nearest s1
// JOB: RWStructuredBuffer Out u2 : f32 0 1
// JOB: expect Out : f32 1234 11234
