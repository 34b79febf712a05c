// RUN: %{run-both}

RWStructuredBuffer<float> Out : register(u0);
Texture1D<float> Line : register(t1);
Texture1DArray<float> Lines : register(t2);
Texture2D<float> Plane : register(t3);
Texture2DArray<float> Planes : register(t4);
Texture3D<float> Volumes[2] : register(t5);
Texture2DMS<float> Multi : register(t7);
Texture2DMSArray<float, 4> Multis : register(t8);

static Texture1D<float> Chosen, Unused;

struct Material { float scale; Texture3D<float> volume; };

float read(Material material, uint3 at) { return material.scale * material.volume.mips[0][at]; }

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  Out[0] = Line.Load(int2(1, 1));
  Chosen = Line;
  Out[1] = Chosen[2];
  Out[2] = Line.mips[1][0];
  Out[3] = Lines.Load(int3(1, 0, 0), 1);
  Out[4] = Plane.Load(int3(1, 0, 0), int2(-1, 1));
  Out[5] = Plane.mips[1][uint2(0, 0)];
  Out[6] = Planes[uint3(1, 0, 1)];
  Out[7] = Volumes[id + 1].Load(int4(1, 0, 1, 0));
  Material material;
  material.scale = 2;
  material.volume = Volumes[0];
  Out[8] = read(material, uint3(0, 0, 0));
  Out[9] = Multi.Load(int2(1, 0), 2);
  Out[10] = Multi[uint2(0, 1)];
  Out[11] = Multis.sample[3][uint3(1, 0, 1)];
}

// JOB: RWStructuredBuffer Out u0 : 0*12
// JOB: Texture1D Line t1 format=f32 size=4 mips=2 : 10 11 12 13  14 15
// JOB: Texture1DArray Lines t2 format=f32 size=3 layers=2 : 20 21 22  23 24 25
// JOB: Texture2D Plane t3 format=f32 size=2x2 mips=2 : 30 31 32 33  34
// JOB: Texture2DArray Planes t4 format=f32 size=2x2 layers=2 : 40 41 42 43  44 45 46 47
// JOB: Texture3D Volumes[0] t5 format=f32 size=1x1x1 : 49
// JOB: Texture3D Volumes[1] t5 format=f32 size=2x3x2 : 50 51 52 53 54 55  56 57 58 59 60 61
// JOB: Texture2DMS Multi t7 format=f32 size=2x2 : 70
// JOB: Texture2DMSArray Multis t8 format=f32 size=2x2 layers=2 : 80 81
// JOB: expect Out : f32 15 12 14 22 32 34 45 57 98 70 70 81
