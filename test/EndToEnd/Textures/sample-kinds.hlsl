// RUN: %{run-both}

RWStructuredBuffer<float> Out : register(u0);
SamplerState Linear : register(s1);
Texture1D<float> Line : register(t2);
Texture1DArray<float> Lines : register(t3);
Texture2D<float> Plane : register(t4);
Texture2DArray<float> Planes : register(t5);
Texture3D<float> Volume : register(t6);
TextureCube Cube : register(t7);
TextureCubeArray<float> Cubes : register(t8);

float sky(TextureCube cube, sampler how, float3 towards) { return cube.SampleLevel(how, towards, 0).r; }

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Line.SampleLevel(Linear, 0.5, 0.5);
  Out[1] = Lines.SampleLevel(Linear, float2(0.25, 1), 0, 1);
  Out[2] = Plane.SampleLevel(Linear, float2(0.5, 0.25), 0);
  Out[3] = Plane.SampleGrad(Linear, float2(0.5, 0.25), float2(1, 0), float2(0, 0.5));
  Out[4] = Planes.SampleLevel(Linear, float3(0.25, 0.5, 1), 0);
  Out[5] = Volume.SampleLevel(Linear, float3(0.75, 0.25, 0.5), 0);
  Out[6] = Volume.SampleLevel(Linear, 0.25, 0, int3(1, 0, 1));
  Out[7] = sky(Cube, Linear, float3(0.1, -1, 0.1));
  Out[8] = Cubes.SampleLevel(Linear, float4(0.1, 0.1, -1, 1), 0);
}

// JOB: RWStructuredBuffer Out u0 : 0*9
// JOB: Sampler Linear s1 filter=linear mip=linear
// JOB: Texture1D Line t2 format=f32 size=2 mips=2 : 10 12  21
// JOB: Texture1DArray Lines t3 format=f32 size=2 layers=2 : 20 21  22 23
// JOB: Texture2D Plane t4 format=f32 size=2x2 mips=2 : 30 32 34 36  39
// JOB: Texture2DArray Planes t5 format=f32 size=2x2 layers=2 : 0*4  40 42 44 46
// JOB: Texture3D Volume t6 format=f32 size=2x2x2 : 50 51 52 53 54 55 56 57
// JOB: TextureCube Cube t7 format=f32 size=4x4 : 60*16 61*16 62*16 63*16 64*16 65*16
// JOB: TextureCubeArray Cubes t8 format=f32 size=4x4 layers=12 : 0*96 70*80 75*16
// JOB: expect Out tolerance=0.01 : f32 16 23 31 39 42 53 55 63 75
