// A buffer needs no element type, and a struct no name.
// RUN: %{run-both}

Buffer In : register(t0);
RWBuffer Out : register(u1);

groupshared struct { float4 value; uint count; } Shared[2];

float4 first(Buffer from) { return from[0]; }

[numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex) {
  float4 Buffer = first(In);
  Shared[id].value = Buffer * (id + 1);
  GroupMemoryBarrierWithGroupSync();
  Out[id] = Shared[1 - id].value;
}

// JOB: Buffer In t0 format=f32x4 : 1 2 3 4
// JOB: RWBuffer Out u1 format=f32x4 : 0*8
// JOB: expect Out : f32 2 4 6 8  1 2 3 4
