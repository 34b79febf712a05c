// RUN: %{run-both}

RWTexture1D<int> Line : register(u0);
RWTexture1DArray<uint> Lines : register(u1);
RWTexture2D<float4> Plane : register(u2);
RWTexture2DArray<float2> Planes : register(u3);
globallycoherent RWTexture3D<uint> Volume : register(u4);

[numthreads(1, 1, 1)]
void main() {
  Line[1] *= Line.Load(1);
  InterlockedMin(Line[0], -5);
  Lines[uint2(0, 1)] = Line[1];
  Plane[uint2(0, 1)] = Plane[uint2(1, 0)];
  Plane[uint2(1, 0)].y = 7;
  Planes[uint3(0, 1, 1)] = float2(1.5, 2.5);
  uint old;
  InterlockedAdd(Volume[uint3(0, 1, 1)], 9, old);
  InterlockedCompareStore(Lines[uint2(1, 0)], 1, old);
}

// JOB: RWTexture1D Line u0 format=i32 size=2 : 1 -3
// JOB: RWTexture1DArray Lines u1 format=u32 size=2 layers=2 : 0 1 0 0
// JOB: RWTexture2D Plane u2 format=f32x4 size=2x2 : 0*4 1 2 3 4 0*8
// JOB: RWTexture2DArray Planes u3 format=f32x2 size=1x2 layers=2
// JOB: RWTexture3D Volume u4 format=u32 size=2x2x2 : 0*6 100 0
// JOB: expect Line : i32 -5 9
// JOB: expect Lines : 0 100 9 0
// JOB: expect Plane : f32 0*4 1 7 3 4 1 2 3 4 0*4
// JOB: expect Planes : f32 0*6 1.5 2.5
// JOB: expect Volume : 0*6 109 0
