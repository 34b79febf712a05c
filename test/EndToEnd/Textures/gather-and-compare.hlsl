// RUN: %{run-both} --model=6_7

RWStructuredBuffer<float4> Out : register(u0);
SamplerState Point : register(s1);
SamplerComparisonState Less : register(s2);
Texture2D<float2> Plane : register(t3);
Texture2D<float> Depth : register(t4);
TextureCube<float> Cube : register(t5);

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Plane.GatherGreen(Point, 0.5);
  Out[1] = Plane.Gather(Point, 0.5, int2(1, 0));
  Out[2] = Plane.GatherRed(Point, 0.5, int2(1, 0), int2(0, 1), int2(0, 0), int2(1, 1));
  Out[3] = Cube.Gather(Point, float3(1, 0, 0));
  Out[4] = Depth.GatherCmp(Less, 0.5, 0.7);
  Out[5] = float4(Depth.SampleCmpLevelZero(Less, 0.5, 0.3), Depth.SampleCmpLevel(Less, 0.5, 0.7, 0),
                  Depth.SampleCmpLevel(Less, 0.5, 0.7, 1), 0);
}

// JOB: RWStructuredBuffer Out u0 : 0*24
// JOB: Sampler Point s1 address=repeat
// JOB: Sampler Less s2 filter=linear compare=less
// JOB: Texture2D Plane t3 format=f32x2 size=2x2 : 1 11 2 12 3 13 4 14
// JOB: Texture2D Depth t4 format=depth size=2x2 mips=2 : 0.2 0.4 0.6 0.8  0.9
// JOB: TextureCube Cube t5 format=f32 size=2x2 : 31 32 33 34 0*20
// JOB: expect Out tolerance=0.01 : f32 13 14 12 11  4 3 1 2  4 2 2 4  33 34 32 31
// JOB:   0 1 0 0  0.75 0.25 1 0
