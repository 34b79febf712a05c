// RUN: %{run-both}

RWByteAddressBuffer Out : register(u0);
Texture1DArray<float> Lines : register(t1);
Texture3D<float> Volume : register(t2);
TextureCubeArray<float> Cubes : register(t3);
Texture2DMSArray<float> Multis : register(t4);
RWTexture2D<float> Plane : register(u5);
Texture1D<float> Line : register(t6);

[numthreads(1, 1, 1)]
void main() {
  uint4 size;
  Lines.GetDimensions(size.x, size.y);
  Line.GetDimensions(1, size.z, size.w);
  Out.Store4(0, size);
  Volume.GetDimensions(1, size.x, size.y, size.z, size.w);
  Out.Store4(16, size);
  float3 real;
  Cubes.GetDimensions(real.x, real.y, real.z);
  Out.Store<float3>(32, real);
  Multis.GetDimensions(size.x, size.y, size.z, size.w);
  Out.Store4(44, size);
  int2 whole;
  Plane.GetDimensions(whole.x, whole.y);
  Out.Store2(60, whole);
  Out.GetDimensions(size.x);
  Out.Store(68, size.x);
}

// JOB: RWByteAddressBuffer Out u0 : 0*18
// JOB: Texture1DArray Lines t1 format=f32 size=5 layers=3
// JOB: Texture3D Volume t2 format=f32 size=8x4x2 mips=3
// JOB: TextureCubeArray Cubes t3 format=f32 size=4x4 layers=12
// JOB: Texture2DMSArray Multis t4 format=f32 size=6x7 layers=3
// JOB: RWTexture2D Plane u5 format=f32 size=9x2
// JOB: Texture1D Line t6 format=f32 size=16 mips=5
// JOB: expect Out : 5 3 8 5  4 2 1 3  f32 4 4 2  u32 6 7 3 4  9 2  72
