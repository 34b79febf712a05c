// With this flag, the same bytes serve both APIs.
// RUN: %{run-both} -fvk-use-dx-layout
// RUN: %{run-both-from-ir} -fvk-use-dx-layout

struct Particle { float mass; float4 position; };

cbuffer Constants : register(b0) { float Steps[2]; float Bias; }
RWStructuredBuffer<Particle> Particles : register(u1);

[numthreads(2, 1, 1)]
void main(uint index : SV_GroupIndex) {
  Particles[index].position += Particles[index].mass * Steps[index] + Bias;
}

// JOB: ConstantBuffer Constants b0 : f32 10 _*3 20 0.5 _ _
// JOB: RWStructuredBuffer Particles u1 : f32 1 1 2 3 4  2 5 6 7 8
// JOB: expect Particles : f32 1 11.5 12.5 13.5 14.5  2 45.5 46.5 47.5 48.5
